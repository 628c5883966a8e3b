import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { z } from 'zod'
import type { Environment } from '@/lib/contracts/environment'
import type { HarnessEnvironment, StepResult, Tool } from '@/lib/contracts/harness'
import type { GivenTask } from '@/lib/contracts/task'
import { type Message, REPLY_ACTION, type StepRecord, type ToolCall } from '@/lib/domain/trial/episode'
import { isPlainObject, toText } from '@/lib/values/json'
import { figureSchema } from '@/lib/values/scalars'
import type { RecordedCustomer } from '../conversation/recorded-customer'
import { blame } from '../failure'
import { jsonCopy } from '../frozen'
import { getters } from '../getters'
import { describeIssues } from '../load/issues'
import { refuseLostInJson } from '../lost-in-json'
import { toAiSdkTools } from '../models/ai-sdk/tools'
import { unrecorded } from '../models/global-fetch'
import { parseArguments } from '../models/parse-arguments'
import { startStopwatch } from './clock'
import { type Episode, EpisodeOver } from './episode'

const VIEW_SCHEMA = 'plural.view/v1'

const transitionSchema = z.strictObject({
  observation: z.unknown().default(null),
  reward: figureSchema.nullable().default(null),
  terminated: z.boolean().default(false),
  truncated: z.boolean().default(false),
  info: z.record(z.string(), z.unknown()).default({}),
})

type StepRequest = Pick<StepRecord, 'action' | 'arguments' | 'tool_call_id'>
type StepOutcome = Pick<
  StepRecord,
  'observation' | 'reward' | 'terminated' | 'truncated' | 'info' | 'view' | 'error'
>

function failedStep(error: string): StepOutcome {
  return { observation: null, reward: null, terminated: null, truncated: null, info: {}, view: null, error }
}

/** An Environment within one episode. It holds the hidden state, and records the reset and every step. */
export class RecordedEnvironment {
  /** Whether the Environment's own code is running. */
  acting = false
  private observation: unknown = null
  private lastStep: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly definition: Environment,
    private readonly state: unknown,
    private readonly episode: Episode,
    private readonly customer: RecordedCustomer | null,
    private readonly onActing: (acting: boolean) => void,
  ) {}

  async reset(task: GivenTask): Promise<void> {
    const watch = startStopwatch()
    const append = ({ observation, info, view, error }: StepOutcome): void =>
      this.episode.append(watch, {
        kind: 'environment.reset',
        turn: null,
        observation,
        info,
        view,
        error,
        ...this.customerTurn(),
      })
    try {
      append(this.observe(await this.definition.reset(this.state, task)))
    } catch (error) {
      const failure = blame('environment_failed', "The Environment's reset failed", error)
      append(failedStep(failure.message))
      throw failure
    }
  }

  /** All that a Harness gets: nothing on it leads to the state, the rewards or the views. */
  forHarness(tools: readonly Tool[]): HarnessEnvironment {
    const methods: Omit<HarnessEnvironment, 'observation' | 'done'> = {
      tools,
      aiSdkTools: toAiSdkTools(tools, (call) => this.answer(call)),
      step: (action, args = {}) => this.stepInOrder(String(action), toText(args)),
      answer: (call) => this.answer(call),
    }
    const latest = getters({ observation: () => this.observation, done: () => this.episode.done })
    return Object.defineProperties(methods, latest) as HarnessEnvironment
  }

  private async answer({ id, function: { name, arguments: args } }: ToolCall): Promise<Message> {
    const { observation, error } = await this.stepInOrder(toText(name), toText(args), toText(id) || undefined)
    return {
      role: 'tool',
      tool_call_id: id,
      content: error === null ? toText(observation) : `Error: ${error}`,
    }
  }

  /** Yields first, so that a Harness that steps in a tight loop starves neither other Trials nor its own timer. */
  stepInOrder(action: string, argumentText: string, toolCallId?: string): Promise<StepResult> {
    const step = this.lastStep
      .then(() => yieldToOthers())
      .then(() => this.step(action, argumentText, toolCallId))
    this.lastStep = step.catch(() => {})
    return step
  }

  private async step(action: string, argumentText: string, toolCallId?: string): Promise<StepResult> {
    const { episode } = this
    const turn = episode.beginStep()
    const watch = startStopwatch()
    const args = parseArguments(argumentText)
    const request: StepRequest = {
      action,
      arguments: args ? jsonCopy(args) : { raw: argumentText },
      ...(toolCallId === undefined ? {} : { tool_call_id: toolCallId }),
    }
    const outcome = await unrecorded(() => this.act(action, args))
    const spoken = action === REPLY_ACTION && this.customerTurn()
    episode.append(watch, {
      kind: 'environment.step',
      turn,
      ...request,
      ...outcome,
      ...spoken,
    })
    if (episode.failure) throw episode.failure
    episode.terminated ||= outcome.terminated === true
    episode.truncated ||= outcome.truncated === true
    const { error } = outcome
    return error === null ? { observation: this.observation, error } : { observation: null, error }
  }

  private async act(name: string, args: Record<string, unknown> | null): Promise<StepOutcome> {
    const { actions } = this.definition
    const action = Object.hasOwn(actions, name) ? actions[name] : undefined
    if (!action) {
      return failedStep(
        `There is no action "${name}". Actions: ${Object.keys(actions).join(', ') || 'none'}.`,
      )
    }
    if (!args) return failedStep(`The arguments of "${name}" must be a JSON object.`)
    this.setActing(true)
    try {
      const { data, error } = await action.arguments.safeParseAsync(args)
      if (error) return failedStep(`The arguments of "${name}" do not fit: ${describeIssues(error.issues)}`)
      return this.observe(await action.run(data, this.state))
    } catch (error) {
      if (error instanceof EpisodeOver)
        return failedStep('The episode ended before the customer had answered.')
      const failure = blame('environment_failed', `The Environment's action "${name}" failed`, error)
      return failedStep(this.episode.fail(failure).message)
    } finally {
      this.setActing(false)
    }
  }

  private observe(returned: unknown): StepOutcome {
    const { data, error } = transitionSchema.safeParse(returned)
    if (error) throw new Error(`it must return { observation, … }. ${describeIssues(error.issues)}`)
    const outcome = jsonCopy({ view: this.drawView(), error: null, ...data })
    refuseLostInJson(data)
    this.observation = jsonCopy(outcome.observation)
    return outcome
  }

  private drawView(): StepOutcome['view'] {
    const view: unknown = this.definition.view?.(this.state)
    if (!view) return null
    if (!isPlainObject(view))
      throw new Error("`view` must return an object, such as { kind: 'markdown', markdown: text }.")
    refuseLostInJson({ view })
    return { schema: VIEW_SCHEMA, ...view }
  }

  private customerTurn(): Pick<StepRecord, 'customer'> {
    return this.customer ? { customer: this.customer.takeNewUsage() } : {}
  }

  private setActing(acting: boolean): void {
    this.acting = acting
    this.onActing(acting)
  }
}
