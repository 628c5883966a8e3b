import { z } from 'zod'
import type { ModelSettings } from '@/lib/contracts/agent'
import { playExecution } from '@/lib/runner/execution/play'
import { connectModel } from '@/lib/runner/models/connect'
import type { PlayStep } from '@/lib/runner/player'
import { defineEnvironment, type Environment, type Harness, type Limits } from '@/lib/sdk'

const addition = z.object({ by: z.number() })

const counter = defineEnvironment({
  setup: () => ({ count: 0, secret: 'hidden-state' }),
  reset: () => ({ observation: 0, info: { note: 'hidden-info' } }),
  view: () => ({ kind: 'markdown', markdown: 'hidden-view' }),
  actions: {
    add: {
      description: 'Add.',
      arguments: addition,
      run({ by }, state) {
        state.count += by
        return {
          observation: state.count,
          reward: 0.5,
          terminated: state.count >= 3,
          info: { note: 'hidden-info' },
        }
      },
    },
  },
})

/** Plays one execution of a counter that ends at 3, in this process and without Verifiers. */
export async function playHarness(
  harness: Harness,
  { model, prices, limits }: Partial<Pick<ModelSettings, 'model' | 'prices'>> & { limits?: Limits } = {},
) {
  const steps: PlayStep[] = []
  const inputs = {
    task: { name: 'one', input: null, expected: null, tags: [], metadata: {} },
    environment: counter as Environment,
    tools: [{ name: 'add', description: 'Add.', parameters: z.toJSONSchema(addition) }],
    limits: { seconds: 60, ...limits },
    agent: { name: 'a', harness, model, prices },
    instructions: 'Count to three.',
    model: model ? await connectModel({ model }, undefined) : null,
    verifiers: [],
  }
  const hooks = { emit: (step: PlayStep) => void steps.push(step), cancel: new AbortController().signal }
  const played = await playExecution({ trial_id: 'trl_1', execution_id: 0 }, inputs, hooks)
  return {
    ...played,
    records: steps.flatMap((step) => (step.type === 'append_records' ? step.records : [])),
    artifacts: steps.filter((step) => step.type === 'add_artifact'),
  }
}
