import { symlinkSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { episodeRecordSchema, usageOfRecords } from '@/lib/domain/trial/episode'
import { applyReportedTotals } from '@/lib/domain/spend/usage'
import { corpusEntries, corpusPath, hasCorpus } from '@/test/corpus'
import { atif } from '@/test/compose/foreign-runs'
import { temporaryFolder } from '@/test/temporary-folder'
import { SourceFolder } from '../files/source-folder'
import { EpisodeBuilder } from '../import/episode-builder'
import { AtifReader, loadTrajectory } from './reader'

function read(folder, path = 'main.json') {
  const warnings = []
  const source = new SourceFolder(folder)
  const episode = new EpisodeBuilder()
  const totals = new AtifReader(source, (message) => warnings.push(message)).read(
    loadTrajectory(source, path),
    episode,
  )
  return { records: episode.records, totals, warnings }
}

const call = (id) => ({ tool_call_id: id, function_name: 'bash', arguments: { id } })
const reply = (message, rest = {}) => ({ source: 'agent', message, ...rest })

test('a result that answers several calls is tied to none of them', () => {
  const observation = { results: [{ content: 'screen' }] }
  const steps = [
    reply('', { tool_calls: [call('a'), call('b')], observation }),
    reply('', { tool_calls: [call('c')], observation }),
  ]
  const { records } = read(temporaryFolder({ 'main.json': atif(steps) }))
  expect(records.filter(({ kind }) => kind === 'environment.step')).toMatchObject([
    { action: '', arguments: {}, observation: 'screen' },
    { action: 'bash', arguments: { id: 'c' }, tool_call_id: 'c' },
  ])
})

test('a continuation adds no copied step, gives the totals, and may loop', () => {
  const files = {
    'main.json': atif([reply('one')], {
      continued_trajectory_ref: 'next.json',
      final_metrics: { total_prompt_tokens: 1 },
    }),
    'next.json': atif([reply('one', { is_copied_context: true }), reply('two')], {
      continued_trajectory_ref: 'main.json',
      final_metrics: { total_prompt_tokens: 3 },
    }),
  }
  expect(read(temporaryFolder(files))).toMatchObject({
    records: [{ text: 'one' }, { text: 'two', turn: 2, messages_offset: 0, messages: [{ content: 'one' }] }],
    totals: { input_tokens: 3 },
  })
})

test('subagents, embedded or beside, hang from the record that started them', () => {
  const subagent_trajectory_ref = [{ trajectory_id: 'inner' }, { trajectory_path: 'beside.json' }]
  const steps = [
    reply('', { tool_calls: [call('a')], observation: { results: [{ subagent_trajectory_ref }] } }),
    reply('end'),
  ]
  const files = {
    'main.json': atif(steps, { subagent_trajectories: [atif([reply('inner')], { trajectory_id: 'inner' })] }),
    'beside.json': atif([reply('beside')]),
  }
  expect(read(temporaryFolder(files)).records.slice(2)).toMatchObject([
    { text: 'inner', parent: 2, turn: 1 },
    { text: 'beside', parent: 2, turn: 1 },
    { text: 'end', turn: 2 },
  ])
})

test('an image is an artifact only when it is in the imported folder', () => {
  const outside = temporaryFolder({ 'photo.png': 'outside' })
  const paths = [
    'shot.png',
    `../${basename(outside)}/photo.png`,
    join(outside, 'photo.png'),
    'link.png',
    'https://example.invalid/a.png',
  ]
  const message = paths.map((path) => ({ type: 'image', source: { media_type: 'image/png', path } }))
  const folder = temporaryFolder({ 'main.json': atif([{ source: 'user', message }]), 'shot.png': 'inside' })
  symlinkSync(join(outside, 'photo.png'), join(folder, 'link.png'))
  const { records, warnings } = read(folder)
  expect(records[0].content.map(({ type, artifact }) => artifact ?? type)).toEqual([
    'shot.png',
    'text',
    'text',
    'text',
    'text',
  ])
  expect(warnings).toHaveLength(4)
})

test('an action that no model asked for is no model call', () => {
  const { records } = read(
    temporaryFolder({ 'main.json': atif([reply('', { llm_call_count: 0, tool_calls: [call('a')] })]) }),
  )
  expect(records).toMatchObject([{ kind: 'environment.step', action: 'bash', turn: 1, observation: null }])
})

describe.skipIf(!hasCorpus)('real trajectories', () => {
  // Those that go on in other files have figures for each file alone.
  const entries = corpusEntries().filter(
    ({ format, path }) => format === 'atif' && !path.includes('summarization'),
  )

  test.each(entries)('$path gives valid records and its known usage', (entry) => {
    const file = corpusPath(entry.path)
    const { records, totals } = read(dirname(file), basename(file))
    expect(records.map((record) => episodeRecordSchema.parse(record))).toEqual(records)
    const usage = applyReportedTotals(usageOfRecords(records), totals)
    expect([usage.input_tokens, usage.output_tokens]).toEqual([entry.input_tokens, entry.output_tokens])
  })
})

test('a source is read in any letter case, and an unknown one is a warning', () => {
  const { records, warnings } = read(
    temporaryFolder({ 'main.json': atif([{ source: 'Agent' }, { source: 'critic' }]) }),
  )
  expect(records.map(({ kind }) => kind)).toEqual(['model.call', 'message'])
  expect(warnings).toEqual([expect.stringContaining('"critic"')])
})
