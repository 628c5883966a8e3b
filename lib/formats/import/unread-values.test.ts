import { expect, test } from 'vitest'
import { amount, time } from '@/lib/values/lenient'
import { harborJob, harborTrial } from '@/test/compose/foreign-runs'
import { evalLog, header, readLog, sample } from '@/test/compose/inspect'
import { temporaryFolder } from '@/test/temporary-folder'
import { findRuns } from '../find-runs'

test.each([
  '2026-03-14 09:00:00 UTC',
  '2026/03/14 09:00',
  '2026-03-14 10:00:00,000+01',
  '2026-03-14t04:00:00 -0500',
  1773478800,
  '1773478800000',
])('the time %s is read', (given) => expect(time.parse(given)).toBe('2026-03-14T09:00:00.000Z'))

test('a number as text is read where it has one meaning', () => {
  const given = ['12', ' 0.5 ', '1e3', '1,234', '', '-1', 'NaN', undefined]
  expect(given.map((each) => amount.parse(each))).toEqual([12, 0.5, 1000, null, null, null, null, null])
  expect(amount.parse(`${'1'.repeat(300_000)} apples`)).toBeNull()
})

test('a run warns once of the numbers that it cannot read, and once of the times', async () => {
  const result = {
    started_at: '01/02/2026 10:00',
    finished_at: '01/02/2026 10:05',
    agent_result: { n_input_tokens: '1,234', n_output_tokens: '56', cost_usd: 'n/a' },
    verifier_result: { rewards: { reward: '0.5' } },
  }
  const folder = temporaryFolder(harborJob('typed', [harborTrial('sort__a', { result })]))
  const warnings = []
  const warn = (message) => warnings.push(message)
  const steps = []
  for await (const step of (await findRuns(folder, warn)[0](warn)).steps) steps.push(step)
  expect(warnings).toEqual([
    expect.stringContaining('the number "1,234" and any like it are unknown'),
    expect.stringContaining('the time "01/02/2026 10:00" and any like it are unknown'),
  ])
  expect(steps.at(-1).result).toMatchObject({
    usage: { output_tokens: 56 },
    verifier_results: [{ score: 0.5 }],
  })
})

test("a zip's header is no exception", async () => {
  const stats = { model_usage: { 'acme/small': { input_tokens: '1,234' } } }
  const { warnings } = await readLog(evalLog(header({ stats }), [sample(1)]))
  expect(warnings).toEqual([expect.stringContaining('the number "1,234" and any like it are unknown')])
})
