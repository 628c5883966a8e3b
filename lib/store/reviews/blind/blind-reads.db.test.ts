import { text } from 'node:stream/consumers'
import { describe, expect, it } from 'vitest'
import { recordAll, type Step } from '@/lib/domain/recorder'
import { UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import { type EpisodeRecord, episodeRecordSchema } from '@/lib/domain/trial/episode'
import { parseJson, stringifyJson } from '@/lib/values/json'
import { callAt, stepAt } from '@/test/compose/episode'
import { auditStep } from '@/test/compose/grades'
import { composeJob } from '@/test/compose/job'
import { corpusPath, hasCorpus } from '@/test/corpus'
import { storeForSuite } from '@/test/store'
import { listTimelineEntries } from '../../episodes/read-records'
import { importRuns } from '../../import/import-runs'
import { getJobReport } from '../../jobs/get-job'
import { createStoreRecorder } from '../../recorder/store-recorder'
import {
  getBlindField,
  getBlindRecordJson,
  getBlindRequestPage,
  listBlindEntries,
  openBlindImage,
} from './blind-reads'

const store = storeForSuite()
const PAGE = { from: 1, to: 40 }

async function recordTrial(name: string, records: EpisodeRecord[], { reviewed = true, files = {} } = {}) {
  const retries = [{ error: 'provider_unavailable' as const, text: 'An earlier answer.' }]
  const { id, trials, steps } = composeJob(name, [{ task: name, reviewed, retries }])
  const withEpisode = steps.flatMap((step): Step[] => {
    if (step.type !== 'append_records' || step.execution_id === 0) return [step]
    const { trial_id, execution_id } = step
    const artifacts = Object.entries<string>(files).map(([path, media_type]): Step => {
      return { type: 'add_artifact', trial_id, execution_id, path, role: 'output', media_type, content: path }
    })
    return [{ ...step, records }, ...artifacts]
  })
  await recordAll(createStoreRecorder(store, id), withEpisode)
  return { jobId: id, id: trials[0]!.id }
}

/** Every word that must stay on the server is SECRET, and every such number holds 1987. */
function plantedRecords(): EpisodeRecord[] {
  const time = '1987-01-01T00:00:00.000Z'
  const common = { started_at: time, ended_at: time, duration_ms: 1987, added_later: 'SECRET' }
  const hidden = { ...common, info: { key: 'SECRET'.repeat(9000) } }
  const call = {
    id: 'SECRET_1',
    type: 'function' as const,
    function: { name: 'look', arguments: '{}' },
    signature: 'SECRET',
  }
  return [
    { ...stepAt(1, hidden), kind: 'environment.reset' },
    callAt(2, {
      ...common,
      model: 'SECRET',
      messages: [{ role: 'user', content: 'Room 1.', name: 'SECRET', model: 'SECRET'.repeat(9000) }],
      text: 'I am a model by Acme.',
      tool_calls: [call],
      finish_reason: 'SECRET',
      usage: { ...UNREPORTED_CALL, input_tokens: 1987, cost_usd: 1987 },
      estimated_cost_usd: 1987,
    }),
    stepAt(3, { ...hidden, tool_call_id: call.id, reward: 1987 }),
    callAt(4, {
      messages_offset: 1,
      messages: [
        { role: 'assistant', tool_calls: [call] },
        { role: 'tool', tool_call_id: call.id, content: 'Room 3.' },
      ],
      error: 'SECRET is overloaded.',
      http_status: 1987,
    }),
    { ...stepAt(5, hidden), kind: 'message', role: 'user', content: 'Go on.', parent: 3 },
    callAt(6, { text: 'long '.repeat(9000), finish_reason: 'max_tokens' }),
  ]
}

it('sends no planted value by any read, and the transcript as it was', async () => {
  const { id } = await recordTrial('planted', plantedRecords())
  const entries = await listBlindEntries(store, id, PAGE)
  const whole = await Promise.all(entries.map((_, index) => getBlindRecordJson(store, id, index + 1)))
  const request = await getBlindRequestPage(store, id, { sequence: 4, from: 0 })

  expect(stringifyJson([entries, whole, request])).not.toMatch(/SECRET|1987/)
  expect(entries.map(({ cut_fields }) => cut_fields)).toEqual([[], [], [], [], [], ['text']])
  expect(entries.map(({ bytes }) => bytes)).toEqual(whole.map((json) => json.length))
  expect(entries[2]).toMatchObject({ delivery: { state: 'call_failed', record: 4 } })
  expect(whole.map((json) => episodeRecordSchema.parse(parseJson(json)))).toMatchObject([
    { observation: 'Room 1.' },
    { text: 'I am a model by Acme.', tool_calls: [{ id: entries[2]!.record.tool_call_id }] },
    { action: 'look', observation: 'Room 3.' },
    { error: expect.stringContaining('hidden from reviewers') },
    { content: 'Go on.', parent: 3 },
    { text: 'long '.repeat(9000), finish_reason: 'length' },
  ])
  expect(request.messages.map(({ message, is_cut }) => [message.content, is_cut])).toEqual([
    ['Room 1.', false],
    [undefined, false],
    ['Room 3.', false],
  ])
})

it('serves the images that the transcript shows, and no other artifact', async () => {
  const image = (artifact) => ({ type: 'image', artifact })
  const step = stepAt(1, { observation: [image('seen.png'), image('log.txt')], info: image('scoring.png') })
  const files = {
    'seen.png': 'image/png',
    'scoring.png': 'image/png',
    'other.png': 'image/png',
    'log.txt': 'text/plain',
  }
  const { id } = await recordTrial('images', [step], { files })
  expect(await text(await openBlindImage(store, id, 'seen.png'))).toBe('seen.png')
  for (const path of ['scoring.png', 'other.png', 'log.txt', 'answer.txt', '', '\0'])
    await expect(openBlindImage(store, id, path)).rejects.toThrow('shows no image')
})

it("serves the Task's texts and the selected answer, and no other field", async () => {
  const { id } = await recordTrial('fields', [stepAt(1)])
  expect(await getBlindField(store, id, 'instructions')).toBe('Do fields.')
  expect(await getBlindField(store, id, 'answer')).toBe('An answer.')
  await expect(getBlindField(store, id, 'metadata')).rejects.toThrow('must be one of')
})

it('serves a Trial with no human Verifier only once it is sent to an audit', async () => {
  const { jobId, id } = await recordTrial('unreviewed', [callAt(1)], { reviewed: false })
  const reads = [
    () => listBlindEntries(store, id, PAGE),
    () => getBlindRecordJson(store, id, 1),
    () => getBlindRequestPage(store, id, { sequence: 1, from: 0 }),
    () => getBlindField(store, id, 'answer'),
    () => openBlindImage(store, id, 'seen.png'),
  ]
  for (const read of reads) await expect(read()).rejects.toThrow('no human Verifier and no audit')
  await recordAll(createStoreRecorder(store, jobId), [auditStep([id])])
  expect(await listBlindEntries(store, id, PAGE)).toHaveLength(1)
})

describe.skipIf(!hasCorpus)('real runs', () => {
  const TEXTS = ['text', 'reasoning', 'observation', 'content', 'arguments']
  const textsOf = ({ record }) => TEXTS.map((field) => record[field] ?? null)
  const framingOf = (entries) =>
    JSON.stringify(entries, (key, value) => (TEXTS.includes(key) ? undefined : value))

  it.each(['harbor/hard-opus-4.5', 'inspect/three-models', 'chat/tau-bench'])(
    '%s keeps its text, and names no model or provider around it',
    async (path) => {
      const jobId = (await importRuns(store, [corpusPath(path)])).jobs[0]!.id
      const trial_id = (await getJobReport(store, jobId)).trials.find(({ score }) => score !== null)!.id
      await recordAll(createStoreRecorder(store, jobId), [auditStep([trial_id])])
      const open = await listTimelineEntries(store, { trial_id, execution_id: 0 }, PAGE)
      const blind = await listBlindEntries(store, trial_id, PAGE)
      const telling = /claude|gpt|gemini|"(toolu|call)_\w{8}|\d{4}-\d\d-\d\dT|_tokens":\d|"reward":\d/i
      expect(framingOf(open)).toMatch(telling)
      expect(framingOf(blind)).not.toMatch(telling)
      expect(blind.map(textsOf)).toEqual(open.map(textsOf))
    },
  )
})
