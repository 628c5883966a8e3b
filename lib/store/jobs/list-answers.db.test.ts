import { beforeAll, expect, test } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { createStoreRecorder } from '../recorder/store-recorder'
import { browseTrials } from '../trials/list-trials'
import { getTagScores, listScoredTags } from './get-tag-scores'
import { hasShortTrials } from './has-short-trials'
import { findJob } from './job-row'
import { listAnswers } from './list-answers'

const store = storeForSuite()
const [city, sum] = [
  ['all', 'city'],
  ['all', 'sum'],
]
const job = composeJob('answers', [
  { agent: 'a', task: 'peru', tags: city, text: 'Lima', cost: 0.02, ms: 300 },
  { agent: 'a', task: 'peru', tags: city, text: 'Cusco', score: 0 },
  { agent: 'b', task: 'peru', tags: city, text: 'Lima.', retries: [{ error: 'timeout', text: 'Li' }] },
  { agent: 'a', task: 'chad', tags: city, text: `Well. ${'Hm. '.repeat(200)}\nANSWER: N’Djamena` },
  { agent: 'b', task: 'chad', tags: city, error: 'rate_limited' },
  { agent: 'a', task: 'two', tags: sum, text: '3', score: 0 },
  { agent: 'b', task: 'two', tags: sum, text: '5', score: 0.5 },
  { agent: 'b', task: 'ten', tags: sum, unstarted: true },
])
const later = composeJob('later', [
  { agent: 'a', task: 'two', text: '4', taskVersion: 'new' },
  { agent: 'a', task: 'new', text: 'Yes' },
])
const long = composeJob('long', [{ task: 'maze' }])

const answersOf = (query, ids = [job.id]) => listAnswers(store, ids, { page: 1, ...query })
const textsOf = ({ cells }) =>
  cells
    .toSorted((a, b) => a.column.slice(-1).localeCompare(b.column.slice(-1)))
    .map(({ shown }) => shown?.answer?.start ?? null)

beforeAll(async () => {
  Object.assign(job.steps[1].tasks[2], { input: 'What is 2 + 2?\0', expected: 'Four' })
  long.steps.find(({ type }) => type === 'finish_execution').result.turns = 9
  for (const { id, steps } of [job, later, long]) await recordAll(createStoreRecorder(store, id), steps)
})

test('a row has the input, the key and the last answer of each Agent', async () => {
  const { items, counts } = await answersOf({})
  const [peru, chad, two, ten] = items
  expect(textsOf(peru)).toEqual(['Lima', 'Lima.'])
  expect(peru.cells.find(({ column }) => column === `${job.id}/a`)).toMatchObject({
    attempts: 2,
    shown: { verdict: 'passed', cost: { value: 0.02 }, latency_ms: 300 },
  })
  expect(chad.cells.map(({ shown }) => shown.answer?.end)).toContain('ANSWER: N’Djamena')
  expect(two).toMatchObject({ start: 'What is 2 + 2?\uFFFD', key: { start: 'Four' } })
  expect(textsOf(ten)).toEqual([null])
  expect(counts).toEqual({ failed: 2, error: 1, disagree: 1 })
})

test.each([
  [{ verdict: 'failed' }, ['peru', 'two']],
  [{ verdict: 'failed', agent: 'b' }, ['two']],
  // Neither an error nor two failures with unlike scores is a disagreement.
  [{ disagree: true }, ['peru']],
  [{ tag: 'sum' }, ['two', 'ten']],
  [{ q: 'CUSCO' }, ['peru']],
  [{ q: '2 + 2' }, ['two']],
  [{ q: 'four', tag: 'city' }, []],
  [{ q: ' ' }, ['peru', 'chad', 'two', 'ten']],
  [{ order: 'lowest', tag: 'all' }, ['two', 'peru', 'chad', 'ten']],
])('%j leaves %j', async (query, names) => {
  const { items, total } = await answersOf(query)
  expect([items.map(({ name }) => name), total]).toEqual([names, names.length])
})

test('a cell shows the attempt asked for, or else the one that matches', async () => {
  expect(textsOf((await answersOf({ verdict: 'failed' })).items[0])).toEqual(['Cusco', 'Lima.'])
  expect(textsOf((await answersOf({ attempt: 2 })).items[0])).toEqual(['Cusco', null])
})

test('the list of Trials takes the same filter', async () => {
  const { items, total } = await browseTrials(store, job.id, { offset: 0, limit: 9, disagree: true })
  expect([items.map(({ task }) => task), total]).toEqual([['peru', 'peru', 'peru'], 3])
})

test('across Jobs, Trials disagree between them, and a changed Task is marked', async () => {
  const ids = [job.id, later.id]
  expect((await answersOf({}, ids)).total).toBe(5)
  const { items } = await answersOf({ disagree: true }, ids)
  expect(items.map(({ name }) => name)).toEqual(['peru', 'two'])
  expect(items[1].cells.filter((cell) => cell.task_differs).map(({ column }) => column)).toEqual([
    `${later.id}/a`,
  ])
})

test('a score by tag is the mean of its Tasks’ means, over those that have one', async () => {
  expect((await listScoredTags(store, await findJob(store, job.id))).items.map(({ value }) => value)).toEqual(
    ['city', 'sum'],
  )
  const scores = await getTagScores(store, job.id)
  expect(scores.map(({ agent, tag, score, tasks }) => `${agent} ${tag} ${score} ${tasks}`).sort()).toEqual([
    'a city 0.75 2',
    'a sum 0 1',
    'b city 1 1',
    'b sum 0.5 1',
  ])
})

test('Trials of many turns are not short', async () => {
  expect([await hasShortTrials(store, job), await hasShortTrials(store, long)]).toEqual([true, false])
})
