import { expect, test } from 'vitest'
import { checkCap, readSpendOf, warnOfCap } from './spend-cap'
import { NO_USAGE, sumUsage, UNREPORTED_CALL, usageOfCall } from './usage'

const call = (cost_usd: number | null, estimated_cost_usd: number | null = null, http_status = 200) =>
  usageOfCall({ usage: { ...UNREPORTED_CALL, cost_usd }, estimated_cost_usd, http_status })

function trial(spend: object, facts: object = {}) {
  const parts = { selected: NO_USAGE, retried: NO_USAGE, verifiers: NO_USAGE, ...spend }
  return { status: 'succeeded', error_code: null, stop_reason: null, spend: parts, ...facts } as const
}

const UNRECORDED = { ...NO_USAGE, executions_unrecorded: 1 }

test('every part counts, by its reported cost or else its estimate', () => {
  const parts = { selected: call(1, 50), retried: call(2), verifiers: call(null, 4), environment: call(8) }
  expect(readSpendOf([trial(parts)])).toEqual({ usd: 15, estimated: 1, partial: 0, unknown: 0 })
})

test('what a rescore carried over does not count', () => {
  const parts = { verifiers: call(2), carried: { agent: call(8), verifiers: call(null) } }
  expect(readSpendOf([trial(parts)])).toEqual({ usd: 2, estimated: 0, partial: 0, unknown: 0 })
})

test('a cap is reached by a sum that equals it', () => {
  const spent = readSpendOf([trial({ selected: call(0.1) }), trial({ selected: call(0.7) })])
  expect(checkCap(0.8, spent, false)).toMatchObject({ code: 'spend_cap_reached', cap_usd: 0.8 })
  expect([checkCap(0.81, spent, false), checkCap(null, spent, false)]).toEqual([null, null])
})

test.each([
  ['an unpriced Agent', trial({ selected: call(null) })],
  ['an unpriced judge', trial({ selected: call(1), verifiers: call(null) })],
  ['an unpriced customer', trial({ selected: call(1), environment: call(null) })],
  ['unseen calls', trial({ selected: UNRECORDED })],
  [
    'unseen calls and a crash',
    trial({ selected: UNRECORDED }, { status: 'failed', error_code: 'harness_failed' }),
  ],
])('%s stops the Job', (_what, blind) => {
  expect(checkCap(10, readSpendOf([blind]), false)).toEqual({ code: 'cost_unknown', cap_usd: 10, trials: 1 })
})

test.each([
  ['a timeout', trial({ selected: call(null) }, { status: 'failed', error_code: 'timeout' })],
  ['a lost execution', trial({ retried: UNRECORDED, selected: call(1) })],
  ['one silent call', trial({ selected: sumUsage([call(1), call(null)]) })],
])('%s lets it go on, with a warning', (_what, gapped) => {
  expect(checkCap(10, readSpendOf([gapped]), false)).toBeNull()
  expect(warnOfCap(10, readSpendOf([gapped]), false)).toContain('may have spent more')
})

test('a refused call costs nothing', () => {
  expect(
    warnOfCap(10, readSpendOf([trial({ retried: call(null, null, 429), selected: call(1) })]), false),
  ).toBeNull()
})
