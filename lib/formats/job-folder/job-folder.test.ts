import { appendFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { digestOfBytes } from '@/lib/values/hash'
import { AT, executionSteps, factsOf, job, planOf } from '@/test/compose/folder-steps'
import { temporaryFolder } from '@/test/temporary-folder'
import { JobFolderReader } from './reader'
import { createFolderRecorder } from './writer'

const heartbeat = (run) => ({ type: 'heartbeat', run, at: AT, runner: null })
const finish = (run, ending = 'completed') => ({ type: 'finish_job', run, at: AT, ending, reason: null })
const START = [{ type: 'plan_job', job }, planOf(0).step, heartbeat(0)]
const TRIAL = `trials/${planOf(0).trial.id}`
const EXECUTION = `${TRIAL}/executions/0`

async function write(steps, folder = temporaryFolder()) {
  await recordAll(createFolderRecorder(folder), steps)
  return folder
}

async function poll(reader) {
  const steps = []
  for await (const step of reader.newSteps()) steps.push(step)
  return steps
}

const readText = (folder, path) => readFileSync(join(folder, path), 'utf8')
const eventsOf = (folder) =>
  readText(folder, 'events.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

test('a finished Job has the documented files, none empty, and a receipt that hashes its artifacts', async () => {
  const artifacts = [
    { path: 'stdout.log', role: 'log', content: 'hello' },
    { path: 'stderr.log', role: 'log', content: '' },
  ]
  const folder = await write([...START, ...executionSteps({ artifacts }), finish(0)])
  const files = readdirSync(folder, { recursive: true }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  )
  expect(files.sort()).toEqual([
    ...['config.json', 'events.jsonl', 'result.json', 'tasks.jsonl', 'trials.jsonl'],
    ...['atif-trajectory.json', 'episode.jsonl', 'manifest.json'].map(
      (name) => `${EXECUTION}/artifacts/${name}`,
    ),
    ...['logs/stdout.log', 'receipt.json', 'result.json'].map((name) => `${EXECUTION}/${name}`),
    `${TRIAL}/selected.json`,
  ])
  const receipt = readText(folder, `${EXECUTION}/receipt.json`)
  expect(JSON.parse(readText(folder, `${TRIAL}/selected.json`)).receipt_hash).toBe(digestOfBytes(receipt))
  expect(JSON.parse(receipt).artifact_hashes['episode.jsonl']).toBe(
    digestOfBytes(readText(folder, `${EXECUTION}/artifacts/episode.jsonl`)),
  )
})

test("an Agent's files cannot replace the manifest or the episode", async () => {
  const artifacts = ['manifest.json', 'episode.jsonl'].map((path) => ({ path, content: 'mine' }))
  const folder = await write([...START, ...executionSteps({ artifacts })])
  const facts = factsOf(await poll(new JobFolderReader(folder)))
  const place = `${planOf(0).trial.id}/0`
  expect(facts[`${place}/artifact/manifest.json`]).toEqual(['output', 'mine'])
  expect(facts[`${place}/artifact/agent-episode.jsonl`]).toEqual(['output', 'mine'])
  expect(facts[`${place}/1`]).toMatchObject({ text: 'Pushing.' })
})

test('a reader sees records as they happen, each once, and so does one that starts at its cursor', async () => {
  const steps = executionSteps({ replies: ['one', 'two'] })
  const folder = await write([...START, ...steps.slice(0, 4)])
  const reader = new JobFolderReader(folder)
  expect(await poll(reader)).toContainEqual(steps[3])
  expect(await poll(reader)).toEqual([])
  await write([steps[4]], folder)
  expect(await poll(reader)).toEqual([steps[4]])
  expect(await poll(new JobFolderReader(folder, reader.cursor))).toMatchObject([
    heartbeat(0),
    { records: [{ text: 'one' }, { text: 'two' }] },
  ])
})

test('lines torn by a kill are ignored by a reader and cut by the next writer', async () => {
  const steps = [...START, ...executionSteps({ replies: ['one', 'two'] }), planOf(1).step]
  const folder = await write(steps.slice(0, 7))
  for (const file of ['events.jsonl', 'tasks.jsonl', `${EXECUTION}/artifacts/episode.jsonl`]) {
    appendFileSync(join(folder, file), '{"sequence":')
  }
  expect(factsOf(await poll(new JobFolderReader(folder)))).toEqual(factsOf(steps.slice(0, 7)))
  await write(steps, folder)
  expect(factsOf(await poll(new JobFolderReader(folder)))).toEqual(factsOf(steps))
  expect(eventsOf(folder).map(({ sequence }) => sequence)).toEqual([1, 2, 3, 4, 5, 6, 7, 8])
})

test('an execution whose receipt was written just before a kill is finished', async () => {
  const steps = [...START, ...executionSteps({ status: 'failed', retrying: true })]
  const folder = await write(steps.slice(0, -1))
  const eventsBefore = readText(folder, 'events.jsonl')
  await write(steps, folder)
  writeFileSync(join(folder, 'events.jsonl'), eventsBefore)
  await write([], folder)
  expect(eventsOf(folder).slice(-2)).toMatchObject([{ type: 'failed' }, { type: 'retrying' }])
})

test('a resume reopens a cancelled Job and queues its Trials again', async () => {
  const steps = executionSteps()
  const folder = await write([...START, steps[0], finish(0, 'cancelled'), steps[0]])
  await write([heartbeat(1), ...steps, finish(0)], folder)
  const types = eventsOf(folder).map(({ type }) => type)
  expect(types.slice(2, 7)).toEqual(['queued', 'completed', 'resumed', 'queued', 'provisioning'])
  expect([existsSync(join(folder, 'heartbeat.json')), existsSync(join(folder, 'result.json'))]).toEqual([
    true,
    false,
  ])
})

test('an illegal move is refused', async () => {
  await expect(write([...START, executionSteps()[2]])).rejects.toThrow('cannot become running')
})

test('a bad line is named by its file and number', async () => {
  const folder = await write(START)
  appendFileSync(join(folder, 'events.jsonl'), '\n{"type":"queued"}\n')
  await expect(poll(new JobFolderReader(folder))).rejects.toThrow(/events\.jsonl, line 4: /)
})

test('a folder from a newer Trialbook gets a plain message', async () => {
  const folder = temporaryFolder({
    'config.json': { format: 'trialbook.job/v2' },
    'events.jsonl': '{}\n',
    'heartbeat.json': {},
  })
  await expect(poll(new JobFolderReader(folder))).rejects.toThrow('Update Trialbook')
})
