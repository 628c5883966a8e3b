import type { EpisodeRecord } from '@/lib/domain/episode'
import type { StopReason } from '@/lib/domain/execution'
import type { Awaitable } from './awaitable'
import type { GivenTask } from './task'

/** All that a Verifier may go by. It is frozen, and stored with the execution under these names. */
export interface Evidence<Input = unknown, Expected = unknown, State = unknown> {
  readonly task: GivenTask<Input, Expected>
  /** The Agent's final answer, or null. */
  readonly output: unknown
  /** The Environment's final state. */
  readonly state: State
  readonly stop_reason: StopReason | null
  readonly terminated: boolean | null
  readonly truncated: boolean | null
  readonly turns: number
  readonly episode: readonly EpisodeRecord[]
}

export interface Criterion {
  name: string
  description: string
  /** 1 by default. */
  weight?: number
  /** The lowest and highest value, `[0, 1]` by default. */
  range?: readonly [number, number]
}

export interface CheckResult {
  /** From 0 to 1. Leave it out to have it worked out from the criteria. */
  score?: number | boolean
  /** A value for each criterion. */
  scores?: Record<string, number | boolean>
  /** The facts that the score rests on. */
  evidence?: string[]
  /** The `sequence` of each episode record that the score rests on. */
  citations?: number[]
  feedback?: string
}

interface VerifierIdentity {
  name: string
  /** Its share of the Trial's score, 1 by default. */
  weight?: number
  /** The lowest score that passes. Without one, a number is only measured; a boolean speaks for itself. */
  minimum?: number
  /** Runs only on the Tasks that have this tag. */
  onlyTagged?: string
}

export interface CodeCheck<Input = unknown, Expected = unknown, State = unknown> extends VerifierIdentity {
  criteria?: readonly Criterion[]
  /** A check that throws is broken: its Trial gets an error, never a 0. */
  check(evidence: Evidence<Input, Expected, State>): Awaitable<boolean | number | CheckResult>
}

/** Its Trials wait in the review queue until a person has graded them. */
export interface HumanVerifier extends VerifierIdentity {
  /** What the reviewer is asked to do. */
  human: string
  criteria: readonly Criterion[]
}

export type Verifier<Input = unknown, Expected = unknown, State = unknown> =
  CodeCheck<Input, Expected, State> | HumanVerifier
