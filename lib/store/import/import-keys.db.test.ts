import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { harborJob, harborTrial, tauEntry } from '@/test/compose/foreign-runs'
import { evalLog, header, sample } from '@/test/compose/inspect'
import { promptfooOutput, promptfooRow } from '@/test/compose/promptfoo'
import { evaluation, rubyReport, rubyTrial } from '@/test/compose/rubyllm-runs'
import { readRun } from '@/test/read-run'
import { storeForSuite } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'
import { getJobReport } from '../jobs/get-job'
import { getTrial } from '../trials/get-trial'
import { getTrialReport } from '../trials/trial-report'
import { importRuns } from './import-runs'

const store = storeForSuite()
const KEY = `AIza${'Sy7x'.repeat(9)}`
const error = `Client error '429 Too Many Requests' for url 'https://models.example/gemini:generateContent?key=${KEY}'`

const SOURCES = {
  'tau-bench': { 'run.json': [tauEntry(0, { reward: 0, traj: [], info: { error, traceback: error } })] },
  'mini-swe-agent': {
    'run.traj.json': {
      info: { exit_status: 'RateLimitError', model_stats: {} },
      messages: [
        { role: 'user', content: 'Mend it.' },
        { role: 'user', content: error, extra: { traceback: error, api_key: KEY } },
      ],
    },
  },
  Inspect: {
    'run.eval': evalLog(header({ status: 'error', error: { message: error } }), [
      sample(1, { error: { message: error, traceback: error } }),
    ]),
  },
  RubyLLM: {
    'report.json': rubyReport([rubyTrial('cold', 'error', { error: { class: 'Error', message: error } })]),
  },
  // The key lies across two chunks of a log that is too large to be held in memory unasked.
  Harbor: {
    ...harborJob('retried', [harborTrial('sort__a')]),
    'sort__a/trial.log': `${error.padStart(2 ** 22 + 20, '.')}\nRetrying`,
    'sort__a/agent/short.log': error,
  },
}

test.each(Object.entries(SOURCES))('a key that an error of %s quotes is not stored', async (_name, files) => {
  const folder = temporaryFolder(files)
  const { jobs, warnings } = await importRuns(store, [folder])
  expect(warnings).toContainEqual(expect.stringContaining('it holds keys, which are masked'))
  const job = await getJobReport(store, jobs[0].id)
  const trial = await getTrialReport(store, job.trials[0].id)
  const kept = trial.executions[0].artifacts.map(({ path }) => readFileSync(path, 'utf8'))
  const stored = JSON.stringify([job, trial, await getTrial(store, trial.id), kept])
  expect(stored.includes("generateContent?key=[masked on import]'")).toBe(true)
  expect(stored.includes(KEY)).toBe(false)

  await importRuns(store, [folder])
  expect(await getTrialReport(store, trial.id)).toEqual(trial)
})

const asked = `Since this morning, a call with ?key=${KEY} fails`
const vars = { asked }
const PROMPTS = {
  Inspect: {
    'run.eval': evalLog(header({}, { task_id: 'T2' }), [sample(1, { input: asked, target: asked })]),
  },
  RubyLLM: {
    'report.json': {
      ...rubyReport([rubyTrial('fails', 'passed', { case: { name: 'fails', inputs: asked, metadata: {} } })]),
      id: 'asked',
    },
  },
  promptfoo: { 'out.json': promptfooOutput([promptfooRow({ vars, testCase: { vars } })]) },
}

test.each(Object.entries(PROMPTS))(
  'a key in a Task of %s is not stored, and its pin stays',
  async (_name, files) => {
    const folder = temporaryFolder(files)
    const { jobs } = await importRuns(store, [folder])
    const job = await getJobReport(store, jobs[0].id)
    const trial = await getTrial(store, job.trials[0].id)
    expect(JSON.stringify(trial.task)).toContain('?key=[masked on import] fails')
    expect(JSON.stringify([job, trial])).not.toContain(KEY.slice(0, 12))
    expect(trial.task.pin).toEqual((await readRun(folder)).tasks[0].pin)

    await importRuns(store, [folder])
    expect(await getTrial(store, job.trials[0].id)).toEqual(trial)
  },
)

/** All that is stored of a folder's one Job. */
async function importAll(folder: string) {
  const { jobs } = await importRuns(store, [folder])
  const job = await getJobReport(store, jobs[0].id)
  const stored: unknown[] = [job]
  for (const { id } of job.trials) {
    const { executions } = await getTrialReport(store, id)
    stored.push(await getTrial(store, id), executions)
    stored.push(executions[0].artifacts.map(({ path }) => readFileSync(path, 'utf8')))
  }
  return { job, text: JSON.stringify(stored) }
}

const BARE = `sk-ant-api03-${'x7Kq-2mZp'.repeat(10)}AA`
const said = `Try sk-learn-extra-tools with\n${BARE}`
const NAMED = {
  chat: {
    'a.json': { model: BARE, messages: ['user', 'assistant'].map((role) => ({ role, content: said })) },
  },
  Inspect: {
    'run.eval': evalLog(header({}, { task_id: 'T3', task: BARE, model: `a/${BARE}`, tags: [BARE] }), [
      sample(BARE, { input: said, scores: { [BARE]: { value: { [BARE]: 1 } } } }),
    ]),
  },
  RubyLLM: {
    'report.json': {
      ...rubyReport([
        rubyTrial(BARE, 'passed', {
          evidence: said,
          evaluations: [evaluation('passed', true, { name: BARE })],
        }),
      ]),
      name: BARE,
    },
  },
  promptfoo: {
    'out.json': promptfooOutput([
      promptfooRow({
        id: 'named',
        vars: { said },
        testCase: { vars: { said } },
        provider: { id: `a/${BARE}` },
      }),
    ]),
  },
}

test.each(Object.entries(NAMED))(
  'a bare key in the names and texts of %s is not stored',
  async (_name, files) => {
    const folder = temporaryFolder(files)
    const { job, text } = await importAll(folder)
    expect(job.trials.map(({ status }) => status)).toEqual(['succeeded'])
    expect(text).toContain('Try sk-learn-extra-tools with\\n[masked on import]')
    expect(text).not.toContain('x7Kq')
    expect((await importAll(folder)).text).toBe(text)
  },
)

test('Tasks whose names differ only in a key stay two, and a key of the settings leaves every name', async () => {
  const own = 'made-up-7f3a9c'
  const log = evalLog(header({}, { task_id: 'T4', model: `a/${own}` }), [
    sample(`${BARE}1`, { sandbox: { type: 'local', config: { api_key: own } } }),
    sample(`${BARE}2`),
  ])
  const { job, text } = await importAll(temporaryFolder({ 'run.eval': log }))
  expect(new Set(job.trials.map(({ task }) => task)).size).toBe(2)
  expect(text).not.toContain(own)
})

test('a setting that is only named like a key takes no field from a result', async () => {
  const config = { usage_key: 'input_tokens' }
  const log = evalLog(header({}, { task_id: 'T5' }), [
    sample(1),
    sample(2, { sandbox: { type: 'local', config } }),
  ])
  const { jobs } = await importRuns(store, [temporaryFolder({ 'run.eval': log })])
  const { trials } = await getJobReport(store, jobs[0].id)
  expect(JSON.stringify(await getTrial(store, trials[0].id))).not.toContain('[masked on import] #')
})
