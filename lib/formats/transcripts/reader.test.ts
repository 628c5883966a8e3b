import { symlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { atif } from '@/test/compose/foreign-runs'
import { readRun } from '@/test/read-run'
import { temporaryFolder } from '@/test/temporary-folder'
import { toJsonLines } from '../files/json-lines'
import { findRuns } from '../find-runs'

const readFile = (content, name = 'sort.json') => readRun(join(temporaryFolder({ [name]: content }), name))
const chat = (question, answer = 'Done.') => [
  { role: 'user', content: question },
  { role: 'assistant', content: answer },
]
const spent = (total_prompt_tokens) => ({
  final_metrics: { total_prompt_tokens, total_completion_tokens: 1 },
})
const KEY = 'made-up-key-0123456789'

test('a folder folds continuations and subagents in, and a file that is named stands alone', async () => {
  const observation = { results: [{ subagent_trajectory_ref: [{ trajectory_path: 'helpers/a.json' }] }] }
  const folder = temporaryFolder({
    'main.json': atif([{ source: 'agent', observation }], {
      ...spent(10),
      continued_trajectory_ref: 'and.json',
    }),
    'and.json': atif([{ source: 'agent', message: 'Later' }], spent(30)),
    'helpers/a.json': atif([{ source: 'agent', message: 'Helping' }]),
  })
  expect(findRuns(folder, () => {})).toHaveLength(1)
  const [whole, alone] = [await readRun(folder), await readRun(join(folder, 'main.json'))]
  expect([whole, alone].map(({ results }) => results[0].usage.input_tokens)).toEqual([30, 10])
  expect(Object.keys(whole.artifacts)).toEqual(['main.json', 'helpers/a.json', 'and.json'])
  expect(whole.job.name).toBe('small (shell) on main')
  expect(alone.job.id).not.toBe(whole.job.id)
  expect(alone.warnings).toEqual([expect.stringContaining('it continues in and.json')])
})

test('files that continue each other are one run', () => {
  const next = (path) => atif([{ source: 'user' }], { continued_trajectory_ref: path })
  expect(
    findRuns(temporaryFolder({ 'a.json': next('b.json'), 'b.json': next('a.json') }), () => {}),
  ).toHaveLength(1)
})

test('no path or URL in a file reaches anything outside its folder, nor a neighbour that is no image', async () => {
  const fetched = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('Nothing is fetched.'))
  onTestFinished(() => fetched.mockRestore())
  const outside = temporaryFolder({
    'a.png': 'PRIVATE',
    'a.json': atif([{ source: 'user', message: 'PRIVATE' }]),
  })
  const ways = (name) => [
    `../${basename(outside)}/${name}`,
    join(outside, name),
    `link-${name}`,
    `linked/${name}`,
    `file://${outside}/${name}`,
    `https://example.invalid/${name}`,
    '.env',
  ]
  const message = ways('a.png').map((path) => ({ type: 'image', source: { media_type: 'image/png', path } }))
  const subagent_trajectory_ref = ways('a.json').map((trajectory_path) => ({ trajectory_path }))
  const steps = [{ source: 'user', message, observation: { results: [{ subagent_trajectory_ref }] } }]
  const folder = temporaryFolder({
    'main.json': atif(steps, { continued_trajectory_ref: ways('a.json')[0] }),
    '.env': 'A=PRIVATE',
  })
  for (const name of ['a.png', 'a.json']) symlinkSync(join(outside, name), join(folder, `link-${name}`))
  symlinkSync(outside, join(folder, 'linked'))
  const { records, artifacts } = await readRun(folder)
  expect(Object.keys(artifacts)).toEqual(['main.json'])
  expect(JSON.stringify(records)).not.toContain('PRIVATE')
  const linked = await readFile(
    chat([{ type: 'image_url', image_url: { url: 'https://example.invalid/a.png' } }]),
  )
  expect(linked.records[0].content).toMatchObject([{ type: 'text' }])
  expect(fetched).not.toHaveBeenCalled()
})

test('ATIF that breaks a rule comes in with a warning, and ATIF 2 gets a message', async () => {
  const { trials, warnings } = await readFile(atif([{ source: 'user', step_id: 4 }]))
  expect(trials).toHaveLength(1)
  expect(warnings).toEqual([expect.stringContaining('step ids count from 1, in order (at steps[0])')])
  const rows = [
    { type: 'meta', meta: { schema_version: 'ATIF-v2.0', document_type: 'trajectory' } },
    { type: 'step' },
  ]
  await expect(readFile(toJsonLines(rows), 'a.atif.jsonl')).rejects.toThrow('this is ATIF 2')
})

test("Anthropic's blocks become a prompt, reasoning, calls, results and images, with the cache in the input", async () => {
  const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: btoa('dots') } }
  const usage = {
    input_tokens: 20,
    cache_read_input_tokens: 100,
    cache_creation_input_tokens: 30,
    output_tokens: 7,
  }
  const content = [
    { type: 'thinking', thinking: 'Look first.' },
    { type: 'tool_use', id: 't1', name: 'look', input: { at: 'door' } },
  ]
  const { records, results, artifacts, job } = await readFile({
    model: 'small',
    system: 'Be brief.',
    messages: [
      { role: 'user', content: 'Open it.' },
      { role: 'assistant', content, usage },
      {
        role: 'user',
        content: [{ type: 'tool_result', tool_use_id: 't1', content: [image], is_error: true }],
      },
    ],
  })
  expect(records).toMatchObject([
    { role: 'system', content: 'Be brief.' },
    { role: 'user' },
    { kind: 'model.call', text: '', reasoning: 'Look first.' },
    {
      action: 'look',
      arguments: { at: 'door' },
      observation: [{ artifact: 'images/1.png' }],
      error: expect.any(String),
    },
  ])
  expect(results[0].usage).toMatchObject({
    input_tokens: 150,
    cached_input_tokens: 100,
    output_tokens: 7,
    cost_usd: null,
  })
  expect([artifacts['images/1.png'], job.name]).toEqual(['dots', 'small on sort'])
})

const asked = { role: 'user', content: 'Sort.' }
const counts = { input_tokens: 40, output_tokens: 9 }
test.each([
  [
    'chat completions',
    {
      request: { messages: [asked] },
      response: { body: { choices: [{ message: { content: '<think>Hm.</think>Done.' } }], usage: counts } },
    },
  ],
  [
    'Responses',
    {
      input: 'Sort.',
      output: [{ type: 'message', content: [{ type: 'output_text', text: 'Done.' }] }],
      usage: counts,
    },
  ],
  [
    'Anthropic',
    { messages: [asked], response: { content: [{ type: 'text', text: 'Done.' }], usage: counts } },
  ],
  [
    'Gemini',
    {
      contents: [{ parts: [{ text: 'Sort.' }] }],
      response: {
        candidates: [{ content: { parts: [{ text: 'Done.' }] } }],
        usageMetadata: { promptTokenCount: 40, candidatesTokenCount: 4, thoughtsTokenCount: 5 },
      },
    },
  ],
])('a logged call of %s is read as a live one is', async (_, call) => {
  const { tasks, results, warnings } = await readFile(call)
  expect([tasks[0].instructions, warnings]).toEqual(['Sort.', []])
  expect(results).toMatchObject([{ output: 'Done.', usage: { calls: 1, ...counts } }])
})

test('a chat keeps its other fields as metadata, and says once what it did not read', async () => {
  const attempt = (reward, shift) => ({
    conversations: [
      { from: 'human', value: 'Sort.' },
      { type: 'heartbeat' },
      { from: 'gpt', value: 'Done.' },
    ],
    reward,
    temperature: 0,
    metadata: { shop: 'north', shift, api_key: 'short' },
  })
  const { tasks, results, warnings } = await readFile(
    toJsonLines([attempt(1, 'day'), attempt(0, 'night')]),
    'chats.jsonl',
  )
  expect(tasks).toMatchObject([
    { tags: expect.arrayContaining(['shop:north']), metadata: expect.not.objectContaining({ shift: 'day' }) },
  ])
  expect(results[1]).toMatchObject({
    output: 'Done.',
    metadata: { reward: 0, shift: 'night', api_key: '[masked on import]' },
  })
  expect(warnings.filter((warning) => warning.includes('plain chat'))).toEqual([
    expect.stringContaining(': reward, entries of type heartbeat.'),
  ])
})

test('no part of a key in the first prompt is cut into the name of its Task', async () => {
  const asked = (key) => `Since this morning, every call with api_key=${key} fails`
  const { tasks } = await readFile([chat(asked(`sk-${KEY}`)), chat('Hello')], 'chats.json')
  expect(tasks[0].name).not.toContain('sk-')
})

test("in Gemini's messages, an argument named `key` is no secret", async () => {
  const contents = [
    { role: 'user', parts: [{ text: 'Look up profile-42' }] },
    { role: 'model', parts: [{ functionCall: { name: 'get', args: { key: 'profile-42' } } }] },
  ]
  for (const file of [{ contents }, contents]) {
    const { tasks, warnings } = await readFile(file)
    expect([tasks[0].instructions, warnings]).toEqual(['Look up profile-42', []])
  }
})

test('a reply that a log lists in pieces is one call, counted once', async () => {
  const usage = { input_tokens: 5, output_tokens: 2 }
  const piece = (block) => ({
    type: 'assistant',
    message: { role: 'assistant', id: 'm1', usage, content: [block] },
  })
  const rows = [
    { type: 'user', message: { role: 'user', content: 'Go.' } },
    piece({ type: 'text', text: 'Going.' }),
    piece({ type: 'tool_use', id: 't1', name: 'go', input: {} }),
  ]
  const { records, results } = await readFile(toJsonLines(rows).trim(), 'log.jsonl')
  expect(records[1]).toMatchObject({ text: 'Going.', tool_calls: [{ id: 't1' }] })
  expect(results[0].usage).toMatchObject({ calls: 1, input_tokens: 5 })
})

test('lines of conversations are one Job, and a broken line is a warning', async () => {
  const lines = toJsonLines([
    { messages: chat('Sort.') },
    { messages: chat('Sort.') },
    { messages: chat('Count.') },
  ])
  const { trials, warnings, job } = await readFile(
    `\uFEFF${lines}\n{"messages": [`.replaceAll('\n', '\r\n'),
    'chores.jsonl',
  )
  expect(trials.map(({ task, attempt }) => `${task} ${attempt}`)).toEqual(['Sort. 1', 'Sort. 2', 'Count. 1'])
  expect(new Set(trials.map(({ id }) => id)).size).toBe(3)
  expect([job.name, ...warnings]).toEqual(['chores', expect.stringContaining('chores.jsonl, line 5')])
})

test.each([
  [
    [
      { name: 'Ada', role: 'admin' },
      { name: 'Bo', role: 'user' },
    ],
  ],
  [{ messages: ['Hello'] }],
  [{ agent: { name: 'builder' }, steps: [{ run: 'make' }] }],
])('%j is no run', async (content) => {
  await expect(readFile(content)).rejects.toThrow('no run was found')
})

function mini(info, ...later) {
  const response = { id: 'r1', usage: { prompt_tokens: 40, completion_tokens: 9 } }
  const messages = [
    { role: 'user', content: 'Sort.' },
    { role: 'assistant', content: 'ls', extra: { response, cost: 0 } },
    ...later,
  ]
  return { info, messages, trajectory_format: 'mini-swe-agent-1.1' }
}

test('mini-swe-agent: a cost of 0 is unknown, calls that it does not show are missing, and limits are told apart', async () => {
  const info = {
    exit_status: 'LimitsExceeded',
    model_stats: { instance_cost: 0, api_calls: 3 },
    config: { agent: { step_limit: 3, cost_limit: 2 } },
  }
  expect((await readFile(mini(info))).results).toMatchObject([
    {
      stop_reason: 'max_turns',
      usage: { calls: 3, calls_missing_tokens: 2, input_tokens: 40, cost_usd: null },
    },
  ])
})

test.each([1773478800, 1773478800000])('mini-swe-agent: the time %d is read', async (timestamp) => {
  const { records } = await readFile(mini({}, { role: 'assistant', content: 'pwd', extra: { timestamp } }))
  expect(JSON.stringify(records.at(-1))).toContain('2026-03-14T09:00:00.000Z')
})

test('mini-swe-agent: a run under way is the same Job once it ends, here through the Responses API', async () => {
  const usage = { input_tokens: 100, input_tokens_details: { cached_tokens: 25 }, output_tokens: 1 }
  const early = await readFile(mini({ exit_status: '' }))
  const late = await readFile(
    mini(
      { exit_status: 'Submitted', submission: 'patch' },
      { role: 'user', content: 'a.txt' },
      {
        object: 'response',
        usage,
        output: [{ type: 'function_call', call_id: 'c', name: 'bash', arguments: '{}' }],
      },
      { type: 'function_call_output', call_id: 'c', output: 'sorted' },
    ),
  )
  expect([early.ending, early.results, early.trials]).toEqual(['interrupted', [], late.trials])
  expect(late.records.at(-1)).toMatchObject({ action: 'bash', observation: 'sorted' })
  expect(late.results).toMatchObject([
    { output: 'patch', usage: { input_tokens: 140, cached_input_tokens: 25 } },
  ])
})

test("SWE-agent: a demonstration is no call, the cost is the instance's, and keys are masked", async () => {
  const { records, results, job, artifacts, warnings } = await readFile({
    trajectory: [{ action: 'ls -l\n', thought: 'Look.', observation: `a.txt ${KEY}` }],
    history: [
      { role: 'assistant', content: 'Like so.', is_demo: true },
      { role: 'user', content: 'Fix it.' },
    ],
    info: { exit_status: 'submitted (exit_cost)', model_stats: { total_cost: 9, instance_cost: 2 } },
    replay_config: JSON.stringify({ agent: { model: { name: 'acme/small', api_key: KEY } } }),
  })
  expect(job.name).toBe('small (SWE-agent) on sort')
  expect(records.at(-1)).toMatchObject({ action: 'ls', arguments: { command: 'ls -l' } })
  expect(results).toMatchObject([
    { stop_reason: 'max_cost', usage: { calls: 1, cost_usd: 2, input_tokens: null } },
  ])
  expect(JSON.stringify([records, artifacts])).not.toContain(KEY)
  expect(warnings).toEqual([expect.stringContaining('masked')])
})

test("a tool's argument that is called key is no key", async () => {
  const tool_calls = [
    { tool_call_id: 'c', function_name: 'press', arguments: { key: 'Control+Shift+Escape' } },
  ]
  const { records, warnings } = await readFile(atif([{ source: 'agent', tool_calls }]))
  expect([records[0].tool_calls[0].function.arguments, warnings]).toEqual([
    '{"key":"Control+Shift+Escape"}',
    [],
  ])
})
