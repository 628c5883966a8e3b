import { expect, test } from 'vitest'
import { getJobReport } from '@/lib/store/jobs/get-job'
import { findJob } from '@/lib/store/jobs/job-row'
import { getCorrection } from '@/lib/store/reviews/get-correction'
import { header, sample } from '../compose/inspect'
import { atif, harborJob, harborTrial, tauEntry } from '../compose/foreign-runs'
import { listOf } from '../limits/files'
import {
  EPISODE,
  jsonLines,
  OPENED,
  pluralExecution,
  pluralJob,
  verifierResult,
} from '../compose/plural-runs'
import { evaluation, rubyReport, rubyTrial } from '../compose/rubyllm-runs'
import { storeForSuite } from '../store'
import { importFiles } from './import-files'
import { filesOf, SOURCES } from './sources'

// Each of these once broke an import, or stored a Job that would not open.

const store = storeForSuite()
const HELLO = { source: 'user', message: 'Hello.' }

async function imported(files: Record<string, unknown>) {
  const { store: project, jobs, warnings, refusal } = await importFiles(store, files)
  expect(refusal).toBeNull()
  const { created_at } = await findJob(project, jobs[0].id)
  return { warnings: warnings.join('\n'), created_at, ...(await getJobReport(project, jobs[0].id)) }
}

/** Our own Job folder, with a text replaced in each file whose path matches. */
async function ownFolder(paths: RegExp, text: string | RegExp, replacement: string) {
  const files = Object.entries(await filesOf(SOURCES['Job folder']))
  return Object.fromEntries(
    files.map(([path, content]) => [
      path,
      paths.test(path) ? String(content).replace(text, replacement) : content,
    ]),
  )
}

test.each([
  ['an Agent whose name no column can hold', atif([HELLO], { agent: { name: 'a\0b' } }), 'neither NUL'],
  ['an attempt past 32 bits', [tauEntry(1, { trial: 2 ** 31 })], 'trial: Too big'],
  ['a reward whose square is infinite', [tauEntry(1, { reward: -1e308 })], 'reward: Too small'],
  [
    'a Verifier with no name',
    header({ samples: [sample(1, { scores: { '': { value: 1 } } })] }),
    'name: Too small',
  ],
])('%s is refused', async (_, content, cause) => {
  expect((await importFiles(store, { 'run.json': content })).refusal).toContain(cause)
})

test.each(['0000-01-01T00:00:00Z', '9999-12-31T23:59:59-12:00', '2026-02-30T10:00:00Z'])(
  'the time %s is unknown',
  async (started_at) => {
    const { warnings } = await imported({ 'episode.jsonl': jsonLines([{ ...EPISODE[1], started_at }]) })
    expect(warnings).toContain('line 1: its started_at cannot be read')
  },
)

test.each(['a\0b', 'half \ud83d'])('a Task named %j keeps its Trial through an export', async (id) => {
  const { warnings, trials } = await imported({ 'a.json': header({ samples: [sample(id)] }) })
  expect(warnings).toBe('')
  expect(trials).toMatchObject([{ task: expect.stringContaining('\uFFFD') }])
})

test('an offset that PostgreSQL lacks is the same moment', async () => {
  const files = await ownFolder(/config/, '2026-03-01T10:00:00.000Z', '2026-03-01T23:59:00+23:59')
  expect(await imported(files)).toMatchObject({ warnings: '', created_at: '2026-03-01T00:00:00.000Z' })
})

test('a field of ATIF that is an object with a toString is only a broken rule', async () => {
  const { warnings } = await imported({ 'a.json': atif([HELLO], { schema_version: { toString: 1 } }) })
  expect(warnings).toContain('schema_version is one of')
})

test('tokens too many to add up are unknown', async () => {
  const task_tokens = { input_tokens: 2 ** 53 - 1, cache_read_tokens: 2 ** 53 - 1, output_tokens: 7 }
  const { trials } = await imported({ 'a.json': rubyReport([rubyTrial('a', 'passed', { task_tokens })]) })
  expect(trials[0].usage.agent).toMatchObject({ input_tokens: null, output_tokens: 7 })
})

test('a Task with too long a name is left out, and the rest come in', async () => {
  const long = harborTrial('b__1', { hasResult: false })
  long['b__1/config.json'].task.path = 'b'.repeat(501)
  const { trials, warnings } = await imported(
    harborJob('j', [harborTrial('a__1'), long], { finished: false }),
  )
  expect(trials.map(({ task }) => task)).toEqual(['a'])
  expect(warnings).toMatch(/Task "b+.*500 characters/)
})

test.each([
  [
    'an absurd score',
    {
      'a.json': rubyReport([
        rubyTrial('a', 'measured', { evaluations: [evaluation('measured', { probability: 1e308 })] }),
      ]),
    },
    'score: Too big',
  ],
  [
    'a review that the Job has no rubric for',
    pluralJob(
      'stray',
      [
        pluralExecution('red', {
          status: 'awaiting_review',
          verifier_results: [verifierResult('tone', null)],
        }),
      ],
      { tasks: { red: [OPENED] } },
    ),
    'awaits review under "tone"',
  ],
])('a Trial with %s is an error that does not count', async (_, files, cause) => {
  const { trials, warnings } = await imported(files)
  expect(trials).toMatchObject([{ status: 'failed', error_code: 'internal', score: null }])
  expect(warnings).toContain(cause)
})

test.each([
  ['an Agent that is not planned', /trials\.jsonl/, '"agent":"agent"', '"agent":"other"', 'no Agent "other"'],
  ['a Task that is not planned', /tasks\.jsonl/, '"name":"a"', '"name":"c"', 'no such Task'],
  ['an execution out of turn', /events/, '"execution_id":0', '"execution_id":2', 'cannot become queued'],
  ['a gap in an episode', /1\/artifacts\/episode/, '"sequence":1', '"sequence":2', 'record 1 is missing'],
])('a Job folder with %s comes in as interrupted', async (_, paths, text, replacement, cause) => {
  const { warnings, interrupted, trials } = await imported(await ownFolder(paths, text, replacement))
  expect(warnings).toContain(cause)
  expect(interrupted).toBe(true)
  expect(trials.filter(({ status }) => status === 'succeeded')).toHaveLength(1)
})

test.each([
  ['files', () => Object.fromEntries(listOf(20_001, (index) => [`b__1/agent/${index}`, '']))],
  ['levels', () => ({ [`b__1/${'in/'.repeat(33)}a`]: '' })],
])("a Trial's folder of too many %s is a warning", async (_, more) => {
  const { warnings, trials } = await imported({
    ...harborJob('j', [harborTrial('a__1'), harborTrial('b__1')]),
    ...more(),
  })
  expect(warnings).toMatch(/b__1: .*limit of 20,000 files or 32 levels/)
  expect(trials[0]).toMatchObject({ task: 'a', score: 1 })
})

test('an audit that is not JSON is left out, with its line', async () => {
  const { warnings } = await imported(await ownFolder(/audits/, '"weight": 1', '"weight": NaN'))
  expect(warnings).toMatch(/audits\/aud_\w+\.json, line \d+: it is not valid JSON/)
})

test("a review's id that holds NUL names no review", async () => {
  expect(await getCorrection(store, { reviewer: 'first', review_id: '\0' })).toBeNull()
})

test('subagents past their limit are a warning', async () => {
  const within = (inner, index) =>
    atif([HELLO], { trajectory_id: `${index}`, subagent_trajectories: [inner] })
  const { warnings } = await imported({
    'a.json': listOf(21, Number).reduce(within, atif([HELLO], { trajectory_id: 'last' })),
  })
  expect(warnings).toContain('subagents past 20 levels')
})
