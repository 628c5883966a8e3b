import { count, eq } from 'drizzle-orm'
import { describe, expect, test } from 'vitest'
import { artifacts, events, records, trials } from '@/db/schema'
import { episodeRecordSchema } from '@/lib/domain/episode'
import { executionResultSchema, receiptSchema } from '@/lib/domain/execution'
import { parseJson } from '@/lib/domain/json'
import { jobPlanSchema } from '@/lib/domain/plan'
import { corpusEntries, corpusPath, hasCorpus } from '@/test/corpus'
import { storeForSuite } from '@/test/store'
import { importRuns } from './import-runs'
import { getJob, getJobReport } from './jobs/get-job'
import { loadFinishedExecutions } from './trials/trial-evidence'

describe.skipIf(!hasCorpus)('real runs', () => {
  const store = storeForSuite()

  async function importReport(path) {
    const { jobs, warnings } = await importRuns(store, [corpusPath(path)])
    expect({ jobs: jobs.length, warnings }).toEqual({ jobs: 1, warnings: [] })
    return getJobReport(store, jobs[0].id)
  }

  async function modelCallsOf(jobId, trialIds) {
    const rows = await store.db
      .select({ id: trials.id, body: records.body })
      .from(records)
      .innerJoin(trials, eq(trials.id, records.trial_id))
      .where(eq(trials.job_id, jobId))
    return rows
      .filter(({ id }) => trialIds.includes(id))
      .map(({ body }) => episodeRecordSchema.parse(parseJson(body)))
      .filter(({ kind }) => kind === 'model.call')
  }

  test.each(corpusEntries(['harbor-job', 'tau-bench']))('$path gives its known figures', async (entry) => {
    const job = await importReport(entry.path)
    const finished = job.trials.filter(({ outcome }) => outcome !== 'pending')
    const ids = finished.map(({ id }) => id)
    const executions = (await Promise.all(ids.map((id) => loadFinishedExecutions(store.db, id)))).flat()
    const calls = await modelCallsOf(job.id, ids)
    const { plan } = await getJob(store, job.id)
    const near = (value) => (value === null ? null : expect.closeTo(value, 6))

    expect({
      trials: finished.length,
      mean_score: finished.reduce((sum, { score }) => sum + score, 0) / finished.length,
      headline: plan.origin.headline.find(({ figure }) => figure === 'score').value,
      errored_trials: executions.filter(({ result }) => result.error_message !== null).length,
      input_tokens: job.usage.agent.input_tokens,
      cached_tokens: job.usage.agent.cached_input_tokens,
      output_tokens: job.usage.agent.output_tokens,
      cost_usd: job.usage.agent.cost_usd,
      agent_steps: calls.length,
      tool_calls: calls.flatMap((call) => call.tool_calls).length,
      interrupted: job.interrupted,
      planned: job.trials.length,
    }).toEqual({
      trials: entry.trials,
      mean_score: near(entry.mean_score),
      headline: near(entry.mean_score),
      errored_trials: entry.errored_trials,
      input_tokens: entry.input_tokens,
      cached_tokens: entry.cached_tokens,
      output_tokens: entry.output_tokens,
      cost_usd: near(entry.cost_usd),
      agent_steps: entry.agent_steps,
      tool_calls: entry.tool_calls,
      interrupted: entry.detail.finished === false,
      planned: entry.detail.planned_trials ?? entry.trials,
    })
    expect(jobPlanSchema.parse(plan)).toEqual(plan)
    for (const { result, receipt } of executions) {
      expect([executionResultSchema.parse(result), receiptSchema.parse(receipt)]).toEqual([result, receipt])
    }
  })

  test('tau-bench gives the pass^k that its authors published', async () => {
    const [agent] = (await importReport('chat/tau-bench')).agents
    expect(agent.pass_hat_k.map((rate) => rate.toFixed(3))).toEqual(['0.420', '0.273', '0.220', '0.200'])
  })

  test('two Harbor jobs share a Benchmark pin only when their Tasks are the same', async () => {
    const pinOf = async (path) => (await getJob(store, (await importReport(path)).id)).plan.benchmark
    expect(await pinOf('harbor/hard-opus-4.5')).toEqual(await pinOf('harbor/hard-sonnet-4.5'))
    expect(await pinOf('harbor/easy-opus-4.5-unfinished')).not.toEqual(await pinOf('harbor/easy-sonnet-4.5'))
  })

  test('importing again adds nothing', async () => {
    const countRows = () =>
      Promise.all(
        [trials, records, artifacts, events].map((table) => store.db.select({ rows: count() }).from(table)),
      )
    const first = await importReport('harbor/hard-sonnet-4.5')
    const before = await countRows()
    expect(await importReport('harbor/hard-sonnet-4.5')).toEqual(first)
    expect(await countRows()).toEqual(before)
  })
})
