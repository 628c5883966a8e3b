import { expect, test } from 'vitest'
import { FREE_USAGE, NO_USAGE } from '@/lib/domain/spend/usage'
import { trials } from './schema'

const used = { ...NO_USAGE, calls: 2, cost_usd: 0.25, calls_missing_tokens: 2 }
const plain = { selected: used, retried: NO_USAGE, verifiers: NO_USAGE }

test('only the figures that say something are stored', () => {
  expect(trials.spend.mapToDriverValue(plain)).toBe(
    '{"selected":{"calls":2,"cost_usd":0.25,"calls_missing_tokens":2},"retried":{},"verifiers":{}}',
  )
})

test.each([
  plain,
  { ...plain, environment: NO_USAGE },
  { ...plain, selected: FREE_USAGE, carried: { agent: used, verifiers: NO_USAGE, environment: FREE_USAGE } },
])('spend comes back as it went in, with zero and unknown apart: %#', (spend) => {
  expect(trials.spend.mapFromDriverValue(trials.spend.mapToDriverValue(spend))).toStrictEqual(spend)
})
