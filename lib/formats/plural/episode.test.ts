import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { episodeRecordSchema } from '@/lib/domain/trial/episode'
import { tokensOf } from '@/lib/domain/spend/usage'
import { EPISODE, jsonLines } from '@/test/compose/plural-runs'
import { readRun } from '@/test/read-run'
import { temporaryFolder } from '@/test/temporary-folder'
import { toJsonLines } from '../files/json-lines'
import { parseEpisode } from './episode'

const read = (text: string) => readRun(join(temporaryFolder({ 'episode.jsonl': text }), 'episode.jsonl'))

test('a lone episode is one Trial with its usage and its ending, and no score', async () => {
  const { job, tasks, records, results, warnings } = await read(jsonLines(EPISODE))
  expect(job.agents).toMatchObject([{ name: 'small', model: 'small' }])
  expect(tasks).toMatchObject([{ instructions: 'Open the door.' }])
  expect(records.map(({ kind }) => kind)).toEqual(['environment.reset', 'model.call', 'environment.step'])
  expect(results).toMatchObject([
    { stop_reason: 'environment_terminated', turns: 1, step_reward_total: 1, verifier_results: [] },
  ])
  expect(results[0].usage).toMatchObject({ input_tokens: 40, output_tokens: 9, cost_usd: 0.25 })
  expect(warnings).toEqual([])
})

test('numbers written as text are read', async () => {
  const clean = jsonLines(EPISODE)
  const quoted = clean.replaceAll(/"(\w+_(?:tokens|usd|ms)|sequence|turn|reward)":([\d.]+)/g, '"$1":"$2"')
  expect(quoted).toContain('"cost_usd":"0.25"')
  expect(await read(quoted)).toMatchObject({ records: (await read(clean)).records, warnings: [] })
})

test('a figure that cannot be read is unknown, with one warning for each field', async () => {
  const call = { ...EPISODE[1], duration_ms: -1, usage: { input_tokens: '1,200', output_tokens: 9 } }
  const { results, warnings } = await read(jsonLines([EPISODE[0], call, call]))
  expect(results[0].usage).toMatchObject({ input_tokens: null, output_tokens: 18 })
  expect(warnings).toEqual([
    expect.stringContaining('line 2: its duration_ms cannot be read'),
    expect.stringContaining('line 2: its usage.input_tokens cannot be read'),
  ])
})

test('a byte-order mark, CRLF, blank lines and no last newline change nothing', async () => {
  const clean = jsonLines(EPISODE)
  const { job, records } = await read(clean)
  const resaved = `\uFEFF\r\n${clean.trim().replaceAll('\n', '\r\n\r\n')}`
  expect(await read(resaved)).toMatchObject({ job, records, warnings: [] })
})

test('a torn last line is named, and makes the totals a lower bound', async () => {
  const { records, results, warnings } = await read(`${jsonLines(EPISODE)}{"kind":"model.ca`)
  expect(records).toHaveLength(3)
  expect(warnings).toEqual([expect.stringContaining('episode.jsonl, line 4: it is not valid JSON')])
  expect(tokensOf(results[0].usage)).toMatchObject({ value: 49, partial: true })
})

test('later kinds, unknown kinds and records without schema or timing', async () => {
  const usage = { input_tokens: 100, output_tokens: 10, cost_usd: 0.5 }
  const { records, results, warnings } = await read(
    jsonLines([
      ...EPISODE.slice(0, 2),
      { kind: 'clock.tick', sequence: 3 },
      { kind: 'environment.step', action: 'push', arguments: {}, observation: 'Stuck' },
      { kind: 'context.compaction', turn: 2, summary: 'It sticks.', usage },
      { kind: 'agent.finish', turn: 2, tool_call_id: 'c2', summary: 'I give up.', content: 'Done' },
    ]),
  )
  expect(records.slice(2)).toMatchObject([
    { sequence: 3, kind: 'environment.step', started_at: null, duration_ms: null, reward: null },
    { sequence: 4, kind: 'message', content: 'The context was compacted.\n\nIt sticks.' },
    { sequence: 5, action: 'finish', arguments: { summary: 'I give up.' }, tool_call_id: 'c2' },
  ])
  expect(results).toMatchObject([
    { stop_reason: 'agent_finished', output: 'I give up.', usage: { input_tokens: 140, cost_usd: 0.75 } },
  ])
  expect(warnings).toEqual([expect.stringContaining('unknown kind "clock.tick"')])
})

test('whatever a field holds, a record is valid and reads the same again', () => {
  const fields = [...new Set(EPISODE.flatMap(Object.keys))].filter((field) => field !== 'kind')
  const parse = (rows) => parseEpisode(toJsonLines(rows).split('\n'), 'episode.jsonl', () => {}).records
  const damage = fc.dictionary(fc.constantFrom(...fields), fc.jsonValue({ maxDepth: 2 }))
  const holds = (changes) => {
    const records = parse(EPISODE.map((row) => ({ ...row, ...changes })))
    expect(records.map((record) => episodeRecordSchema.parse(record).sequence)).toEqual([1, 2, 3])
    expect(parse(records)).toEqual(records)
  }
  fc.assert(fc.property(damage, holds), { seed: 4, numRuns: 60 })
})
