import { text as readText } from 'node:stream/consumers'
import { beforeAll, expect, test } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { TRIAL_SORTS } from '@/lib/domain/trial/filter'
import { groupBy } from '@/lib/results/group'
import { mean } from '@/lib/stats/describe'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { openJobExport } from '../export/export-job'
import { createStoreRecorder } from '../recorder/store-recorder'
import { submitReview } from '../reviews/submit-review'
import { browseTrials } from '../trials/list-trials'
import { getNeighbours } from '../trials/get-neighbours'
import { getJob } from './get-job'
import { getJobOverview } from './get-job-overview'
import { getVerifierMeans } from './get-verifier-means'
import { findJob } from './job-row'
import { listEvents } from './list-events'
import { countTaskTags, listTaskRows } from './list-task-rows'

const ALL = { offset: 0, limit: 50 }
const store = storeForSuite()
const job = composeJob('filters', [
  { agent: 'a', task: 'Éclair', score: 1, cost: 0.03, ms: 300, text: '退款已经处理。 It is 100% DONE' },
  { agent: 'a', task: 'Éclair', score: 0.5, cost: 0.01, ms: 100, text: `She said "it's fine" in C:\\tmp` },
  { agent: 'a', task: 'bun', score: 0, cost: null, ms: 900, text: '100 done, ΟΔΟΣ a_b' },
  { agent: 'a', task: 'tart', error: 'harness_failed', cost: 0.02, ms: 200 },
  { agent: 'b', task: 'Éclair', error: 'rate_limited', cost: 0.005, ms: 50 },
  {
    agent: 'b',
    task: 'bun',
    cost: 0.02,
    ms: 400,
    retries: [{ error: 'timeout', cost: 0.02, text: 'Early axb' }],
  },
  { agent: 'b', task: 'tart', score: 0.25, reviewed: true, cost: 0.001, ms: 500 },
])
const rerun = composeJob('again', [{ task: 'bun', text: '退款' }])
const ids = job.trials.map(({ id }) => id)
const listed = async (query) => (await browseTrials(store, job.id, { ...ALL, ...query })).items
const places = async (query) => (await listed(query)).map(({ id }) => ids.indexOf(id))
const taskNames = async (query) =>
  (await listTaskRows(store, job.id, { ...ALL, ...query })).items.map(({ name }) => name)

beforeAll(async () => {
  for (const step of job.steps) {
    if (step.type === 'plan_trials')
      step.tasks.find(({ name }) => name === 'bun').tags = ['soft, "warm"', 'x']
    if (step.type === 'finish_execution' && step.trial_id === ids[2]) {
      step.result.stop_reason = 'max_turns'
      step.result.output = { animal: 'Zebra' }
      step.result.verifier_results[0].feedback = 'Burnt on top.'
    }
  }
  const episode = rerun.steps.find(({ type }) => type === 'append_records')
  episode.records = [null, 1, 2].map((turn, index) => ({ ...episode.records[0], turn, sequence: index + 1 }))
  rerun.job.link = { kind: 'rerun', job_id: job.id, trial_id: ids[2] }
  for (const { id, steps } of [job, rerun]) await recordAll(createStoreRecorder(store, id), steps)
})

test.each([
  [{ tag: 'soft, "warm"' }, [2, 5]],
  [{ tag: 'soft' }, []],
  [{ error: 'rate_limited' }, [4]],
  [{ error: 'timeout' }, []],
  [{ failing: 'check' }, [1, 2, 6]],
  [{ failing: 'person' }, []],
  [{ failing: 'check', agent: 'b' }, [6]],
  [{ stop: 'max_turns' }, [2]],
  [{ awaiting: true }, [6]],
  [{ max: 0 }, [2]],
  [{ min: 0.5, max: 1 }, [0, 1, 5]],
  [{ sort: 'score' }, [2, 1, 0, 5, 3, 4, 6]],
  [{ sort: '-score' }, [0, 5, 1, 2, 3, 4, 6]],
  [{ sort: '-cost' }, [5, 0, 3, 1, 4, 6, 2]],
  [{ sort: 'cost', offset: 5, limit: 2 }, [5, 2]],
  [{ sort: '-latency', agent: 'a' }, [2, 0, 3, 1]],
  [{ q: '退款' }, [0]],
  [{ q: '100% done' }, [0]],
  [{ q: '%' }, [0]],
  [{ q: 'a_b' }, [2]],
  [{ q: `"IT'S fine"` }, [1]],
  [{ q: 'c:\\tmp' }, [1]],
  [{ q: 'οδος' }, [2]],
  [{ q: 'no\0such' }, []],
  [{ q: '  ', agent: 'b' }, [4, 5, 6]],
])('%j lists the Trials %j', async (query, expected) => {
  expect(await places(query)).toEqual(expected)
})

test('a match says where it is, in the letters as written', async () => {
  expect((await listed({ q: '% done' }))[0].match).toMatchObject({
    sequence: 1,
    excerpt: { match: '% DONE' },
  })
  expect((await listed({ q: 'early' }))[0].match).toMatchObject({ execution_id: 0, sequence: 1 })
  expect(await listed({ q: 'zebra' })).toMatchObject([
    { match: { verifier_name: null, excerpt: { match: 'Zebra' } } },
  ])
  expect((await listed({ q: 'burnt' }))[0].match).toMatchObject({ sequence: null, verifier_name: 'check' })
})

test('a match in the first turn that has one comes before one in the opening prompt', async () => {
  expect((await browseTrials(store, rerun.id, { ...ALL, q: '退款' })).items).toMatchObject([
    { match: { sequence: 2 } },
  ])
})

test('each count is how many Trials that choice would leave', async () => {
  for (const filter of [
    {},
    { agent: 'a' },
    { q: 'done', verdict: 'failed' },
    { tag: 'x' },
    { failing: 'check', max: 0.5 },
  ]) {
    const { choices, items, total } = await browseTrials(store, job.id, { ...ALL, ...filter })
    const { retried, awaiting, ...lists } = choices
    expect(total).toBe(items.length)
    expect(retried).toBe((await places({ ...filter, retried: true })).length)
    expect(awaiting).toBe((await places({ ...filter, awaiting: true })).length)
    expect(lists.tag).toHaveLength(2)
    for (const [key, choices] of Object.entries(lists))
      for (const { value, count } of choices)
        expect(await places({ ...filter, [key]: value })).toHaveLength(count)
  }
})

test('neighbours keep to the filter and its order', async () => {
  const query = { failing: 'check', sort: '-latency' } as const
  expect(await getNeighbours(store, ids[6], query)).toMatchObject({
    place: 2,
    total: 3,
    previous: { id: ids[2] },
    next: { id: ids[1] },
  })
  expect(await getNeighbours(store, ids[1], query)).toMatchObject({ place: 3, next: null })
  expect(await getNeighbours(store, ids[0], query)).toMatchObject({
    place: null,
    previous: { id: ids[6] },
    next: { id: ids[1] },
  })
  expect(await getNeighbours(store, ids[4], query)).toMatchObject({ place: null, next: { id: ids[2] } })
})

test.each([null, ...TRIAL_SORTS])('neighbours follow the list that is sorted by %s', async (sort) => {
  const order = (await listed({ sort })).map(({ id }) => id)
  for (const [index, id] of order.entries()) {
    const { place, previous, next } = await getNeighbours(store, id, { sort })
    expect([place, previous?.id, next?.id]).toEqual([index + 1, order[index - 1], order[index + 1]])
  }
})

test('what is cached of a Job gives way to a review, and to a resume', async () => {
  const graded = composeJob('graded', [{ task: 'bun', reviewed: true }])
  await recordAll(createStoreRecorder(store, graded.id), graded.steps)
  const read = async () => ({
    awaiting: (await browseTrials(store, graded.id, ALL)).choices.awaiting,
    person: (await getVerifierMeans(store, graded.id))[1].agents[0].score,
    events: (await listEvents(store, graded.id, ALL)).total,
  })
  const before = await read()
  expect(before).toMatchObject({ awaiting: 1, person: null })
  expect(await read()).toEqual(before)

  await submitReview(store, {
    trial_id: graded.trials[0].id,
    verifier_name: 'person',
    reviewer: 'Ann',
    scores: { quality: 2 },
    feedback: '',
  })
  expect(await read()).toEqual({
    awaiting: 0,
    person: 0.25,
    events: before.events + 1,
  })

  const resume = { type: 'heartbeat', run: 1, at: '2020-01-01T00:00:00.000Z', runner: null } as const
  await recordAll(createStoreRecorder(store, graded.id), [resume])
  expect((await read()).events).toBe(before.events + 2)
})

test('a rerun is linked both ways', async () => {
  expect(await getJobOverview(store, job.id)).toMatchObject({
    came_from: null,
    made_from_it: [{ id: rerun.id, name: 'again' }],
  })
  expect(await getJobOverview(store, rerun.id)).toMatchObject({
    came_from: { name: 'filters' },
    made_from_it: [],
  })
})

test("a Verifier's mean takes each Task first, with an Agent failure as 0", async () => {
  const [check, person] = await getVerifierMeans(store, job.id)
  expect(check.agents).toMatchObject([
    { agent: 'a', score: 0.25, failed: 2, outcomes: { scored: 3, agent_failure: 1 } },
    { agent: 'b', score: 0.625, failed: 1, outcomes: { scored: 2, infrastructure_error: 1 } },
  ])
  expect(person.agents[1]).toMatchObject({ agent: 'b', score: null, outcomes: { pending: 1 } })
  expect(check.agents[0].score).toBe((await getJob(store, job.id)).totals.agents[0].score)
})

test('the grid finds, narrows and orders its Tasks', async () => {
  expect(await taskNames({ named: 'éCL' })).toEqual(['Éclair'])
  expect(await taskNames({ tag: 'x' })).toEqual(['bun'])
  expect(await taskNames({ order: 'lowest' })).toEqual(['tart', 'bun', 'Éclair'])
  expect(await taskNames({ order: 'disagreement', limit: 2 })).toEqual(['bun', 'Éclair'])
  expect(await countTaskTags(store, await findJob(store, job.id))).toContainEqual({ value: 'x', count: 1 })
})

test('an export follows a search', async () => {
  const lines = await readText(
    await openJobExport(store, job.job, { format: 'jsonl', q: 'done', failing: 'check' }),
  )
  expect(JSON.parse(lines).id).toBe(ids[2])
})

test("the CSV's counted scores, averaged by Task and then over Tasks, give the leaderboard's figure", async () => {
  const csv = await readText(await openJobExport(store, job.job, { format: 'csv', agent: 'a' }))
  const [header, ...rows] = csv
    .trim()
    .split('\r\n')
    .map((line) => line.split(','))
  const byTask = groupBy(rows, (row) => row[header.indexOf('task')])
  const means = [...byTask.values()].map((attempts) =>
    mean(attempts.map((row) => parseFloat(row[header.indexOf('counts_as')]))),
  )
  expect(means).toEqual([0.75, 0, 0])
  expect(mean(means)).toBe((await getJob(store, job.id)).totals.agents[0].score)
})
