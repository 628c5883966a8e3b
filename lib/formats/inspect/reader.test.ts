import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  evalLog,
  header,
  modelEvent,
  readLog,
  readSamples,
  sample,
  tokens,
  user,
} from '@/test/compose/inspect'
import { composeZip } from '@/test/compose/zip'
import { readRun } from '@/test/read-run'
import { temporaryFolder } from '@/test/temporary-folder'
import { findRuns } from '../find-runs'
import { parsePythonJson } from '../files/python-json'

test('both containers give the same Job, with epochs as attempts', async () => {
  const samples = [sample(10), sample(2, { epoch: 2 }), sample(2)]
  const [zipped, plain] = [await readLog(evalLog(header(), samples)), await readSamples(...samples)]
  expect(zipped.trials.map(({ task, attempt }) => `${task}.${attempt}`)).toEqual(['2.1', '2.2', '10.1'])
  expect([zipped.job, zipped.trials, zipped.records]).toEqual([plain.job, plain.trials, plain.records])
})

test.each([
  ['header.json', header()],
  ['_journal/start.json', header({ status: 'started' })],
])('an unzipped log with %s is the Job of its zip, and hides no run beside it', async (name, head) => {
  const samples = [sample(1), sample(2)]
  const folder = temporaryFolder({
    '_journal/start.json': header({ status: 'started' }),
    [name]: head,
    ...Object.fromEntries(samples.map((each) => [`samples/${each.id}_epoch_1.json`, each])),
    'other/chat.json': [user('Hello'), { role: 'assistant', content: 'Hello' }],
  })
  const [zipped, unzipped] = [await readLog(evalLog(head, samples)), await readRun(folder)]
  expect([unzipped.job.id, unzipped.ending, unzipped.trials, unzipped.records, unzipped.results]).toEqual([
    zipped.job.id,
    zipped.ending,
    zipped.trials,
    zipped.records,
    zipped.results,
  ])
  expect(findRuns(folder, () => {})).toHaveLength(2)
})

test('a live log is interrupted, and keeps its ids and pins as it grows', async () => {
  const live = await readLog(evalLog(header({ status: 'started' }), [sample(2)]))
  const grown = await readLog(evalLog(header(), [sample(2), sample(1)]))
  expect([live.ending, grown.ending]).toEqual(['interrupted', 'completed'])
  expect([grown.job.id, grown.trials[1], grown.tasks[1]]).toEqual([
    live.job.id,
    live.trials[0],
    live.tasks[0],
  ])
})

test('a task retry is a Job of its own, in which a sample that is written twice is one Trial', async () => {
  const failed = await readLog(header({ status: 'error', error: { message: 'Boom' }, samples: [sample(1)] }))
  const samples = [sample(1), sample(2, { scores: {} }), sample(2)]
  const retry = await readLog(evalLog(header({}, { created: '2026-03-01T11:00:00' }), samples))
  expect([failed.ending, failed.reason]).toEqual(['stopped', 'Boom'])
  expect(retry.job.id).not.toBe(failed.job.id)
  expect(retry.results.map((result) => result.verifier_results[0].score)).toEqual([1, 1])
})

test('an index of logs is no log', () => {
  const folder = temporaryFolder({ 'logs.json': { 'a.json': header() }, 'a.json': header() })
  expect(findRuns(folder, expect.unreachable)).toHaveLength(1)
})

test('a broken sample is a warning, and the rest come in', async () => {
  const run = await readLog(
    composeZip([
      ['header.json', header()],
      ['samples/1_epoch_1.json', '{\n"id": 1,'],
      ['samples/2_epoch_1.json', sample(2), { method: 93 }],
    ]),
  )
  expect(run.trials).toHaveLength(1)
  expect(run.warnings).toEqual([
    expect.stringContaining('log, member samples/1_epoch_1.json, line 2: it is not'),
  ])
})

test('a log that is cut off is refused with the cause', async () => {
  await expect(readLog(evalLog(header(), [sample(1)]).subarray(0, 200))).rejects.toThrow('the zip is cut off')
  await expect(readLog(JSON.stringify(header()).slice(0, 70))).rejects.toThrow(/line 1: .* cut off/)
})

test('chunks join in numeric order, with pooled messages and attachments by position', async () => {
  const folder = 'samples/1_epoch_1'
  const call = (content) => modelEvent({ content }, { input: [], input_refs: [[0, 1]] })
  const { records } = await readLog(
    composeZip([
      ['header.json', header()],
      [`${folder}/sample.json`, sample(1)],
      [`${folder}/events/10.json`, [call('second')]],
      [`${folder}/events/9.json`, [call('first')]],
      [`${folder}/events/stats.json`, {}],
      [`${folder}/messages/0.json`, [user('attachment://1')]],
      [`${folder}/attachments/0.json`, ['unused', 'A long question']],
    ]),
  )
  expect(records).toMatchObject([{ text: 'first', messages: [user('A long question')] }, { text: 'second' }])
})

test('a Task pin follows input, target and scorers, and nothing of the run', async () => {
  const pinOf = async (fields, spec = {}) => {
    const samples = [sample(1, { input: [{ ...user('2+2?'), id: 'a' }], ...fields })]
    return (await readLog(header({ samples }, spec))).tasks[0].pin.content_hash
  }
  const pin = await pinOf({})
  expect(await pinOf({ input: [{ ...user('2+2?'), id: 'b' }] }, { model: 'acme/large' })).toBe(pin)
  expect(await pinOf({ input: [user('3+1?')] })).not.toBe(pin)
  expect(await pinOf({ target: 'four' })).not.toBe(pin)
  expect(await pinOf({}, { scorers: [{ name: 'match', options: { numeric: true } }] })).not.toBe(pin)
})

test('short scalar metadata become tags', async () => {
  const metadata = { topic: 'sums', level: 2, hard: false, weight: 0.37, story: 'x'.repeat(99), list: [1] }
  const { tasks } = await readSamples(sample(1, { metadata }))
  expect(tasks[0].tags).toEqual(['topic:sums', 'level:2', 'hard:false'])
})

test('keys are masked wherever they turn up, and an answer key is left in the record', async () => {
  const call = { request: { extra_headers: { Authorization: 'Bearer made-up-header-key' } } }
  const metadata = { api_key: 'made-up-metadata-key', answer_key: 'the number four' }
  const events = [modelEvent({ content: 'made-up-model-key, the number four' }, { call })]
  const head = header({}, { model_args: { api_key: 'made-up-model-key' } })
  const run = await readLog(evalLog(head, [sample(1, { events, metadata })]))
  expect(JSON.stringify([run.job, run.steps])).not.toContain('made-up')
  expect(run.records[0].text).toBe('[masked on import], the number four')
  expect(run.artifacts['job/header.json']).toContain('"api_key": "[masked on import]"')
})

test("a Task's own data is not taken for a key, and what is masked is told", async () => {
  const data = { answer_key: 'B', issue_key: 'PROJ-1234' }
  expect(await readSamples(sample(1, { metadata: data }))).toMatchObject({
    tasks: [{ metadata: data }],
    warnings: [],
  })
  const masked = await readSamples(sample(1, { metadata: { api_key: 'short', ssh_key: 'BEGIN\nmade up' } }))
  expect(Object.values(masked.tasks[0].metadata)).toEqual(['[masked on import]', '[masked on import]'])
  expect(masked.warnings).toEqual([expect.stringContaining('masked')])
})

test('the header’s figures come with the reason why ours may differ', async () => {
  const results = { scores: [{ name: 'match', metrics: { accuracy: { value: 100 }, stderr: { value: 0 } } }] }
  const head = header({ results, stats: { model_usage: { a: tokens(5, 1), b: tokens(7, 1) } } })
  const headlineOf = async (samples) => (await readLog({ ...head, samples })).job.origin.headline
  expect(await headlineOf([sample(1)])).toMatchObject([
    { figure: 'score', value: 100, rule: expect.stringContaining('percentage') },
    { label: 'match stderr', figure: null },
    { figure: 'input_tokens', value: 12 },
    { figure: 'output_tokens', value: 2 },
  ])
  expect((await headlineOf([]))[0].rule).toContain('holds no samples')
})

test('bare NaN and infinities are read, and no string is changed', () => {
  const piece = fc.constantFrom('NaN', ': NaN', '-Infinity', '"', '\\', '\n', 'é')
  fc.assert(
    fc.property(fc.string({ unit: piece }), (text) => {
      const json = `[${JSON.stringify(text)}, NaN, -Infinity, ${JSON.stringify(text)}]`
      expect(parsePythonJson(json, 'log')).toEqual([text, 'NaN', '-Infinity', text])
    }),
    { seed: 1 },
  )
})
