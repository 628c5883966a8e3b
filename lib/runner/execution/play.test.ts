import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { PHASE_NAMES } from '@/lib/domain/trial/execution'
import { executionDirectory } from '@/lib/formats/job-folder/layout'
import { calls, mockModels, says } from '@/test/mocks/model'
import { COUNTER, runEval } from '@/test/run-eval'

const add = (by: number) => calls('add', JSON.stringify({ by }))

describe('the native loop', () => {
  test('records an episode, and sends mistakes back to the model', async () => {
    const script = [calls('fly', '{}'), calls('add', '{"by":'), calls('add', '{"by":"x"}'), add(3)]
    const { requests, url } = await mockModels({ m: script })
    const { trialOf } = await runEval(`environment: ${COUNTER}`, { overrides: { models: ['openai/m'] } })
    const { records, result, receipt } = trialOf('openai/m')

    expect(records.map(({ turn }) => turn)).toEqual([null, 1, 1, 2, 2, 3, 3, 4, 4])
    const modelCalls = records.filter((record) => record.kind === 'model.call')
    expect(modelCalls.map((call) => call.messages_offset)).toEqual([0, 2, 4, 6])
    expect(modelCalls.flatMap((call) => call.messages)).toEqual(requests[3].messages)
    expect(requests.slice(1).map(({ messages }) => messages.at(-1)?.content)).toEqual([
      'Error: There is no action "fly". Actions: add.',
      'Error: The arguments of "add" must be a JSON object.',
      expect.stringMatching(/^Error: The arguments of "add" do not fit: by: /),
    ])
    expect(JSON.stringify(requests)).not.toMatch(/hidden-state|reward/)
    expect(result).toMatchObject({ turns: 4, step_reward_total: 0.5, usage: { input_tokens: 4000 } })
    expect(receipt?.phases.map(({ name }) => name)).toEqual(PHASE_NAMES)
    expect(receipt?.model.endpoint).toBe(url)
  })

  test('gives each ending its stop reason, and scores a Trial that was cut short', async () => {
    await mockModels({
      environment_terminated: [add(3)],
      environment_truncated: [add(-1)],
      agent_finished: [calls('finish', '{"summary":"Done."}')],
      agent_response: [says('No.')],
      max_turns: [add(0)],
      max_seconds: [null],
      max_cost: [says('Dear.', { usage: { cost: 2 } })],
    })
    const endings = {
      environment_terminated: { terminated: true, truncated: false },
      environment_truncated: { terminated: false, truncated: true },
      agent_finished: { terminated: false, truncated: false, output: 'Done.' },
      agent_response: { terminated: false, truncated: false, output: 'No.' },
      max_turns: { truncated: true, turns: 2 },
      max_seconds: { truncated: true, usage: { calls: 1, calls_missing_tokens: 1 } },
      max_cost: { truncated: true, usage: { cost_usd: 2 } },
    }
    const prices = { input: 1, output: 1 }
    const agents = Object.keys(endings).map((name) => ({ name, model: `openai/${name}`, prices }))
    const { trialOf } = await runEval(
      `environment: ${COUNTER}, limits: { turns: 2, seconds: 5, costUsd: 1 }, agents: ${JSON.stringify(agents)}`,
    )
    for (const [stop_reason, facts] of Object.entries(endings)) {
      expect(trialOf(stop_reason)).toMatchObject({ score: 1, result: { stop_reason, ...facts } })
    }
  })
})

test('a custom Harness is recorded, and blamed only for its own failures', async () => {
  await mockModels({ m: [says('Hi')] })
  const { trialOf } = await runEval(`environment: ${COUNTER}, limits: { turns: 5 }, agents: [
    { name: 'silent', modelFree: true, async harness({ environment }) { for (;;) await environment.step('add', { by: 1 }) } },
    { name: 'endless', async harness({ environment }) { for (;;) await environment.step('add', { by: 0 }) } },
    { name: 'reports', harness: () => ({ trace_id: 't-1', metadata: { stop_reason: 'agent_finished', turns: 7 } }) },
    { name: 'invents', harness: () => ({ metadata: { stop_reason: 'bored' } }) },
    { name: 'crashes', harness() { throw new Error('oops') } },
    { name: 'swallows', harness: ({ environment }) => environment.step('add', { by: 13 }).catch(() => 'fine') },
    { name: 'rewrites', model: 'openai/m', async harness({ agent }) {
      const messages = [{ role: 'user', content: 'long' }]
      await agent.complete({ messages })
      messages[0].content = 'short'
      await agent.complete({ messages })
    } },
    { name: 'nests', model: 'openai/m', async harness({ agent }) {
      await agent.complete({ messages: [{ role: 'user', content: JSON.parse('['.repeat(1100) + ']'.repeat(1100)) }] })
    } },
  ]`)

  expect(trialOf('silent')).toMatchObject({ score: 1, stop_reason: null, terminated: true })
  expect(trialOf('silent').records.map(({ turn }) => turn)).toEqual([null, 1, 2, 3])
  expect(trialOf('silent').usage.agent.cost_usd).toBe(0)
  expect(trialOf('endless')).toMatchObject({ stop_reason: 'max_turns', usage: { agent: { cost_usd: null } } })
  expect(trialOf('reports')).toMatchObject({ result: { turns: 7 }, receipt: { trace_id: 't-1' } })
  expect(trialOf('reports').stop_reason).toBe('agent_finished')
  expect(trialOf('invents')).toMatchObject({ score: 1, stop_reason: null })
  expect(trialOf('crashes')).toMatchObject({ outcome: 'agent_failure', codes: ['harness_failed'] })
  expect(trialOf('swallows')).toMatchObject({
    outcome: 'infrastructure_error',
    codes: ['environment_failed'],
  })
  expect(trialOf('rewrites').records.slice(1)).toMatchObject([
    { messages_offset: 0, messages: [{ content: 'long' }] },
    { messages_offset: 0, messages: [{ content: 'short' }] },
  ])
  expect(trialOf('nests')).toMatchObject({
    codes: ['harness_failed'],
    reason: expect.stringContaining('nested past the limit of 200 levels'),
  })
})

describe('Verifiers', () => {
  const agents = `agents: [{ name: 'a', harness: ({ input }) => input === 'Hello?' ? 'Hi' : '' }]`

  test('are weighted, and given the evidence that is stored', async () => {
    const { trialOf, directory } = await runEval(`${agents}, verifiers: [
      { name: 'exact', weight: 3, check: ({ output, task }) => output === task.expected },
      { name: 'rubric', minimum: 0.9, check: () => ({ scores: { clarity: 4, accuracy: true }, citations: [1] }),
        criteria: [{ name: 'clarity', description: '', range: [1, 5], weight: 2 }, { name: 'accuracy', description: '' }] },
    ]`)
    const { score, verdict, id } = trialOf('a')
    expect(score).toBeCloseTo((3 + (0.75 * 2 + 1) / 3) / 4)
    expect(verdict).toBe('failed')
    const file = join(
      executionDirectory(directory, { trial_id: id, execution_id: 0 }),
      'artifacts/evidence.json',
    )
    expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject({ output: 'Hi', task: { expected: 'Hi' } })
  })

  test('that break give an error and never a 0, while the others keep their results', async () => {
    const broken = [
      'NaN',
      '"1"',
      '1.5',
      'undefined',
      '({})',
      '({ score: 1, citations: [9] })',
      'e.episode.pop()',
    ]
    const verifiers = [...broken, '0.5'].map((body, index) => `{ name: 'v${index}', check: (e) => ${body} }`)
    const { trialOf } = await runEval(`${agents}, verifiers: [${verifiers}]`)
    expect(trialOf('a')).toMatchObject({ score: null, outcome: 'infrastructure_error' })
    expect(trialOf('a').result?.verifier_results).toMatchObject([
      ...broken.map(() => ({ status: 'failed', score: null })),
      { status: 'succeeded', score: 0.5 },
    ])
  })
})
