import { expect, test, vi } from 'vitest'
import { packagePath } from '@/lib/system/package-root'
import { mockModels, says } from '@/test/mocks/model'
import { runFile } from '@/test/run-eval'

const FILE = packagePath('examples/support/support.eval.ts')
const ON_A_MODEL = { overrides: { models: ['openai/agent'], tasks: ['late-parcel'] } }
const REPLY = says('**Queue:** Shipping\nSorry, Kenji. We will find it today.')

test('a run shows passes, a failure of each Verifier, abstentions and reviews waiting', async () => {
  const { trials } = (await runFile(FILE)).report
  const hasty = (task: string) => trials.find((trial) => trial.agent === 'sim-hasty' && trial.task === task)

  expect(trials).toHaveLength(2 * 12)
  expect(trials.filter(({ agent, verdict }) => agent === 'sim-careful' && verdict === 'passed')).toHaveLength(
    8,
  )
  expect(trials.filter(({ status }) => status === 'awaiting_review')).toHaveLength(2 * 3)
  expect(hasty('paid-for-express')?.reason).toBe(
    'Failed the "right-queue" check: Belongs in shipping, and went to billing.',
  )
  expect(hasty('furious-fee')?.reason).toBe('Failed the "house-rules" check: The reply promises a refund.')
  expect(hasty('grade-me')).toMatchObject({ verdict: 'failed', score: 3 / 5 })
  expect(hasty('in-finnish')).toMatchObject({ verdict: 'unassessed', outcome: 'unscored', score: null })
})

test('--model leaves the judge simulated, and says so', async () => {
  await mockModels({ agent: [REPLY] })
  const { report } = await runFile(FILE, ON_A_MODEL)
  expect(report).toMatchObject({ simulated_judges: ['reply-quality'], trials: [{ score: 1 }] })
})

test('SUPPORT_JUDGE names a real judge', async () => {
  await mockModels({ agent: [REPLY], judge: [says('{"scores": {"next_step": 1, "tone": 1}}')] })
  vi.stubEnv('SUPPORT_JUDGE', 'openai/judge')
  const { report } = await runFile(FILE, ON_A_MODEL)
  expect(report).toMatchObject({ simulated_judges: [], trials: [{ score: 3 / 5 }] })
})
