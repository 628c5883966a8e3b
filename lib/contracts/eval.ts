import type { z } from 'zod'
import type { Agents } from './agent'
import type { Awaitable } from './awaitable'
import type { Environment, Limits } from './environment'
import type { Task } from './task'
import type { Verifier } from './verifier'

/** A Job runs every Agent on every Task, `attempts` times. */
export interface Eval<
  Input = unknown,
  Expected = unknown,
  State = unknown,
  Observation = unknown,
  Snapshot = unknown,
  Schemas = Record<string, z.ZodObject>,
  Shared = unknown,
> {
  /** The file's name by default. */
  name?: string
  /** What every Agent is told, in its system message. */
  instructions?: string
  tasks: readonly Task<Input, Expected>[]
  /** Without one, the Agent is given each Task's input and has no actions. */
  environment?: Environment<NoInfer<Input>, NoInfer<Expected>, State, Observation, Snapshot, Schemas>
  /** Each wins over the Environment's own. */
  limits?: Limits
  /** Runs before the first Trial, once in each process that plays Trials. */
  setup?(): Awaitable<Shared>
  teardown?(shared: Shared): Awaitable<void>
  /** May be left out where `--model` supplies them. */
  agents?: Agents<NoInfer<Input>, NoInfer<Observation>, NoInfer<Shared>>
  verifiers?: readonly Verifier<NoInfer<Input>, NoInfer<Expected>, NoInfer<Snapshot>, NoInfer<Shared>>[]
  /** 1 by default. */
  attempts?: number
  /** How many Trials are played at once, 8 by default. */
  concurrency?: number
}

/** The default export of an eval file. Types flow from the Tasks and the Environment to Agents and Verifiers. */
export function defineEval<
  Input,
  Expected,
  State = null,
  Observation = Input,
  Snapshot = State,
  Schemas = unknown,
  Shared = undefined,
>(
  definition: Eval<Input, Expected, State, Observation, Snapshot, Schemas, Shared>,
): Eval<Input, Expected, State, Observation, Snapshot, Schemas, Shared> {
  return definition
}
