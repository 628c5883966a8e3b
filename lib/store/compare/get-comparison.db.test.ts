import { expect, it } from 'vitest'
import { comparisonToMarkdown } from '@/lib/results/compare/markdown'
import { reportComparison } from '@/lib/results/compare/report'
import { recordAll } from '@/lib/domain/recorder'
import { type ComposedTrial, composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { getJob } from '../jobs/get-job'
import { createStoreRecorder } from '../recorder/store-recorder'
import { listComparedJobs } from './compared-jobs'
import { listUnlikeTasks } from './get-overview'
import { getComparison } from './load-jobs'
import { listJobChoices } from './list-job-choices'

const store = storeForSuite()

async function record(identity: string, trials: ComposedTrial[], name = identity) {
  const { id, job, steps } = composeJob(identity, trials)
  job.name = name
  await recordAll(createStoreRecorder(store, id), steps)
  return id
}

const compare = async (ids: string[], query = {}) => (await getComparison(store, ids, query)).benchmarks[0]

it("gives one Job's Agents the figures of the Job's own page", async () => {
  const id = await record('alone', [
    { agent: 'a', task: 'one', score: 1 },
    { agent: 'a', task: 'two', score: 0, retries: [{ error: 'rate_limited' }] },
    { agent: 'b', task: 'one', error: 'provider_unavailable' },
    { agent: 'b', task: 'two', error: 'harness_failed' },
  ])
  const comparison = await compare([id])
  expect(comparison.agents).toMatchObject((await getJob(store, id)).totals.agents)
  expect(comparison).toMatchObject({
    shared_tasks: 2,
    left_out: [],
    agents: [
      { score: 0.5, tasks: 2, metered_trials: 2, job_label: null },
      { score: 0, tasks: 1, metered_trials: 1, job_label: null },
    ],
  })
})

it('keeps changed and missing Tasks out of score, cost and latency, and names them', async () => {
  const before = await record('before', [
    { task: 'same', score: 0, cost: 0.02, ms: 100 },
    { task: 'edited', score: 1, cost: 9, ms: 9000 },
    { task: 'dropped', score: 1, cost: 9, ms: 9000 },
  ])
  const after = await record('after', [
    { task: 'same', score: 1, cost: 0.04, ms: 300 },
    { task: 'edited', score: 0, taskVersion: '2' },
  ])
  expect(await compare([before, after])).toMatchObject({
    shared_tasks: 1,
    left_out: [
      { name: 'dropped', missing_from: [after], changed: false, differs: [] },
      { name: 'edited', missing_from: [], changed: true, differs: ['data'] },
    ],
    agents: [
      { job_label: 'before', score: 0, cost_per_trial: { value: 0.02 }, latency: { p95_ms: 100 } },
      { job_label: 'after', score: 1, cost_per_trial: { value: 0.04 }, latency: { p95_ms: 300 } },
    ],
  })
})

it('gives each Task that is left out its true reason, on the page and in the exports', async () => {
  const tags = ['hard']
  const ids = [
    await record(
      'first',
      ['kept', 'retagged', 'dropped', 'broke'].map((task) => ({ task, tags })),
    ),
    await record('second', [
      { task: 'kept', tags },
      { task: 'retagged' },
      { task: 'broke', tags, error: 'provider_unavailable' },
    ]),
  ]
  const reasons = async (list) =>
    (await listUnlikeTasks(store, ids, { tag: 'hard' }, { benchmark: null, list, page: 1 })).map(
      ({ name, reason }) => [name, reason],
    )
  expect(await reasons('left_out')).toEqual([
    ['dropped', 'Not in second'],
    ['retagged', 'Not tagged "hard" in second'],
  ])
  expect(await reasons('unscored')).toEqual([['broke', 'No score from agent (second): infrastructure error']])

  const comparison = await getComparison(store, ids, { tag: 'hard' })
  expect(reportComparison(comparison)).toMatchObject({
    jobs: [{ name: 'first', partial: false }, { name: 'second' }],
    benchmarks: [
      {
        left_out: [{ missing_from: [ids[1]] }, { missing_from: [], untagged_in: [ids[1]] }],
        unscored: [{ name: 'broke', agents: [{ job_id: ids[1], outcomes: ['infrastructure_error'] }] }],
      },
    ],
  })
  for (const cell of ['| Tokens |', '| 110 |', '| retagged |', '| broke |', '| second |'])
    expect(comparisonToMarkdown(comparison)).toContain(cell)
})

it('gives no verdict for Jobs with no pin in common', async () => {
  const ids = [await record('old', [{ task: 't' }]), await record('new', [{ task: 't', taskVersion: '2' }])]
  expect(await compare(ids)).toMatchObject({
    shared_tasks: 0,
    pairs: [{ verdict: 'not_comparable', delta: null, left_out: ['t'] }],
    left_out: [{ name: 't' }],
  })
})

it('tells apart Agents that share both their name and the name of their Job', async () => {
  const ids = [
    await record('monday', [{ task: 't' }], 'nightly'),
    await record('tuesday', [{ task: 't' }], 'nightly'),
  ]
  const { agents } = await compare(ids)
  expect(agents.map(({ job_label }) => job_label)).toEqual(ids.map((id) => `Mar 1, ${id.slice(0, 12)}`))
})

it('leaves an unreported cost unknown, and a partly reported one a lower bound', async () => {
  const id = await record('costs', [
    { agent: 'silent', task: 'one', cost: null },
    { agent: 'patchy', task: 'one', cost: 0.02 },
    { agent: 'patchy', task: 'two', cost: null },
  ])
  expect((await compare([id])).agents).toMatchObject([
    { cost_per_trial: { value: null }, tokens_per_trial: { value: 110 } },
    { cost_per_trial: { value: 0.01, partial: true } },
  ])
})

it('narrows to one Verifier, which may have scored a Trial that still awaits another', async () => {
  const id = await record('sliced', [
    { task: 'one', score: 1, reviewed: true },
    { task: 'two', score: 0 },
    { task: 'three', error: 'harness_failed', reviewed: true },
  ])
  expect((await compare([id])).agents).toMatchObject([{ score: 0, tasks: 2 }])
  expect((await compare([id], { verifier: 'check' })).agents).toMatchObject([{ score: 1 / 3, tasks: 3 }])
  expect((await compare([id], { verifier: 'person' })).agents).toMatchObject([
    { trials: 2, outcomes: { pending: 1, agent_failure: 1 } },
  ])
})

it('moves no score for a retry', async () => {
  const id = await record('retried', [
    { agent: 'a', task: 't', score: 1 },
    { agent: 'b', task: 't', score: 1, retries: [{ error: 'rate_limited', cost: 0.5 }] },
  ])
  expect(await compare([id])).toMatchObject({
    pairs: [{ delta: 0, cost_ratio: 1 }],
    agents: [{ score: 1 }, { score: 1, spend_parts: { failed: { cost_usd: 0.5 } } }],
  })
})

it('counts a Job once when it is named by its id and by a prefix', async () => {
  const id = await record('twice', [{ task: 't' }])
  expect(await listComparedJobs(store, [id, id.slice(4, 14)])).toMatchObject({
    jobs: [{ id, label: 'twice' }],
    gone: [],
  })
})

it("refuses an unknown Job, another project's, and too many", async () => {
  const id = await record('ours', [{ task: 't' }])
  await expect(getComparison(store, [id, 'nothing'])).rejects.toMatchObject({ code: 'not_found' })
  await expect(getComparison({ ...store, projectId: 'other' }, [id])).rejects.toMatchObject({
    code: 'not_found',
  })
  await expect(getComparison(store, Array(51).fill(id))).rejects.toThrow('At most 50 Jobs')
})

it('finds Jobs by name or id, taking the search as plain text', async () => {
  const id = await record('Top 5% only', [{ task: 't' }])
  await record('Top 50', [{ task: 't' }])
  for (const search of [' top 5% ', id.slice(0, 12)]) {
    expect(await listJobChoices(store, search)).toMatchObject({
      total: 1,
      items: [{ id, agents: ['agent'] }],
    })
  }
  expect((await listJobChoices(store, '\0')).total).toBe(0)
})
