import { expect, test } from 'vitest'
import { corpusPath, hasCorpus } from '@/test/corpus'
import { storeForSuite } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'
import { getJobReport } from '../jobs/get-job'
import { importRuns } from './import-runs'

const store = storeForSuite()

async function importOne(path) {
  return getJobReport(store, (await importRuns(store, [path])).jobs[0].id)
}

test('an imported run with tokens and a listed model gets one marked estimate, however often it is imported', async () => {
  const metrics = { prompt_tokens: 100_000, completion_tokens: 10_000 }
  const folder = temporaryFolder({
    'trajectory.json': {
      schema_version: 'ATIF-v1.4',
      session_id: 'estimated',
      agent: { name: 'shell', version: '1', model_name: 'openai/gpt-4o' },
      steps: [
        { step_id: 1, source: 'user', message: 'A question.' },
        { step_id: 2, source: 'agent', message: 'An answer.', metrics },
      ],
    },
  })
  const estimate = expect.closeTo(0.35, 10)
  for (const job of [await importOne(folder), await importOne(folder)]) {
    expect(job.usage.agent).toMatchObject({ cost_usd: null, estimated_cost_usd: estimate })
    expect(job.agents[0].cost_per_trial).toEqual({ value: estimate, partial: false, estimated: true })
  }
})

test.skipIf(!hasCorpus)(
  "the estimate of a real run equals its producer's cost, which is the one shown",
  async () => {
    const job = await importOne(corpusPath('chat/mini-swe-agent/astropy__astropy-13398.traj.json'))
    const cost = expect.closeTo(0.1294374, 7)
    expect(job.usage.agent).toMatchObject({ cost_usd: cost, estimated_cost_usd: cost })
    expect(job.agents[0].cost_per_trial).toEqual({ value: cost, partial: false, estimated: false })
  },
)
