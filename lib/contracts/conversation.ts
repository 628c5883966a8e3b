import type { z } from 'zod'
import type { ModelSettings } from './agent'
import type { Awaitable } from './awaitable'
import type { Action, Limits } from './environment'
import type { GivenTask } from './task'

/** The model that plays the customer. What it costs is the Environment's spend, not the Agent's. */
export interface Customer<Shared = unknown> extends ModelSettings<Shared> {
  /** How every customer behaves, whatever the brief. */
  instructions?: string
  /** The model and its prices are made up, and are labelled so wherever they show. */
  simulated?: boolean
}

export interface Utterance {
  speaker: 'customer' | 'agent'
  text: string
}

/** What Verifiers get as `state`. */
export interface Conversation<State = unknown> {
  conversation: Utterance[]
  /** What your `setup` made and your actions changed, or your `snapshot` of it. */
  world: State
}

export interface ConversationOptions<Input, Expected, State, Snapshot, Schemas, Shared> {
  customer: Customer<Shared>
  /** Who the customer is and what they want. The Agent never sees it. The Task's whole input by default. */
  brief?(task: GivenTask<Input, Expected>): string
  /** The customer's first words. Without it, the model opens. */
  opening?(task: GivenTask<Input, Expected>): string
  /** After this many replies of the Agent, the episode is truncated. 10 by default. */
  maxReplies?: number
  /** The rules, as the Agent is told them. */
  instructions?: string
  limits?: Limits
  setup?(task: GivenTask<Input, Expected>): Awaitable<State>
  /** What the Agent can do beside `reply`. The customer sees none of it. */
  actions?: { [Name in keyof Schemas]: Action<Schemas[Name], State> }
  snapshot?(state: State): Awaitable<Snapshot>
  teardown?(state: State): Awaitable<void>
}

export type AnyConversationOptions = ConversationOptions<
  unknown,
  unknown,
  unknown,
  unknown,
  Record<string, z.ZodObject>,
  unknown
>
