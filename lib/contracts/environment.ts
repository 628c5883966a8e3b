import type { z } from 'zod'
import type { Awaitable } from './awaitable'
import type { GivenTask } from './task'
import type { View } from './view'

/** An Agent that reaches a limit is stopped, and its Trial is still scored. */
export interface Limits {
  /** Answered model calls or, for an Agent that makes none, actions. */
  turns?: number
  /** The Agent's own time, 600 by default. Waiting out a provider's failure does not count. */
  seconds?: number
  /** The episode stops once the Agent's calls have cost more than this. */
  costUsd?: number
}

/** What an action brought about. Only the observation reaches the Agent. */
export interface Transition<Observation = unknown> {
  observation: Observation
  /** Recorded for training. It never enters the score. */
  reward?: number
  /** The Environment reached an end state, won or lost. */
  terminated?: boolean
  /** The Environment reached a limit of its own, short of an end state. */
  truncated?: boolean
  /** For Verifiers and people. */
  info?: Record<string, unknown>
}

/** Offered to a model as a tool. Arguments that do not fit go back to it as an error, and `run` is not called. */
export interface Action<Schema = z.ZodObject, State = unknown, Observation = unknown> {
  description: string
  arguments: Schema
  run(args: z.output<Schema>, state: State): Awaitable<Transition<Observation>>
}

/** The world that an Agent acts in. Every execution gets a hidden state of its own. */
export interface Environment<
  Input = unknown,
  Expected = unknown,
  State = unknown,
  Observation = unknown,
  Snapshot = State,
  Schemas = Record<string, z.ZodObject>,
> {
  /** The rules, as the Agent is told them. */
  instructions?: string
  limits?: Limits
  /** Builds the hidden state, and starts whatever it needs. */
  setup?(task: GivenTask<Input, Expected>): Awaitable<State>
  /** Gives the first observation. */
  reset(
    state: State,
    task: GivenTask<Input, Expected>,
  ): Awaitable<Pick<Transition<Observation>, 'observation' | 'info'>>
  actions: { [Name in keyof Schemas]: Action<Schemas[Name], State, NoInfer<Observation>> }
  /** Called after the reset and after every action. */
  view?(state: State): View
  /** What Verifiers get of the final state, as JSON. Without it, they get the whole state. */
  snapshot?(state: State): Awaitable<Snapshot>
  /** Runs however the execution ended. */
  teardown?(state: State): Awaitable<void>
}

/** Only so that the type of each action's observation is inferred. */
type Observing<Later> = { [Name in keyof Later]: { run(...args: never): Awaitable<Transition<Later[Name]>> } }

/** Infers the types of the state, each action's arguments, and the observations, which may differ by action. */
export function defineEnvironment<Input, Expected, State, First, Schemas, Later, Snapshot = State>(
  environment: Omit<Environment<Input, Expected, State, First, Snapshot, Schemas>, 'actions'> & {
    actions: { [Name in keyof Schemas]: Action<Schemas[Name], State> } & Observing<Later>
  },
): Environment<Input, Expected, State, First | Later[keyof Later], Snapshot, Schemas> {
  return environment as Environment<Input, Expected, State, First | Later[keyof Later], Snapshot, Schemas>
}
