import type { GivenTask } from '@/lib/contracts/task'
import type { Evidence } from '@/lib/contracts/verifier'
import type { Outcome, Verdict } from '@/lib/domain/scoring/assessment'
import type { StopReason } from '@/lib/domain/trial/execution'
import type { PortableTrial } from '@/lib/formats/rubyllm/portable-trial'

/** Null is unknown, never 0. */
export interface Tokens {
  /** Includes the cached tokens. */
  input: number | null
  cachedInput: number | null
  output: number | null
  total: number | null
  /** False when some call's tokens are unknown, so that these are at least what was used. */
  complete: boolean
}

export interface Cost {
  /** Null is unknown, never 0. */
  usd: number | null
  /** It comes from a price list, not from the provider. */
  estimated: boolean
  /** False when some call's cost is unknown, so that this is at least what was spent. */
  complete: boolean
}

/** What one Verifier made of a Trial. */
export interface Evaluation {
  name: string
  verdict: Verdict
  score: number | null
  /** A value for each criterion. */
  scores: Record<string, number>
  evidence: string[]
  feedback: string
  /** Why the Verifier itself broke. */
  error: string | null
}

/** One attempt of one Agent at one Task. Tokens, cost and duration cover retried executions too. */
export interface Trial<Input = unknown, Expected = unknown, State = unknown> {
  id: string
  agent: string
  case: GivenTask<Input, Expected>
  /** The attempt, counted from 1. */
  repetition: number
  /** Only if it was carried over: the Trial in which its Agent ran. Its tokens, cost and duration are that one's. */
  carriedFrom?: { jobId: string; trialId: string }
  /** The Agent's final answer as JSON, or null. */
  output: unknown
  /** The very value that the Harness returned, if it did. For the native loop, or if it was carried over, the output. */
  result: unknown
  /** What the Verifiers were given, or null if the Trial did not get that far. */
  evidence: Evidence<Input, Expected, State> | null
  evaluations: Evaluation[]
  assertionCount: number
  /** The message of the first assertion that failed. */
  assertionFailure: string | null
  /** Why the execution broke or was cut off. A Verifier's own error is on its evaluation. */
  error: { code: string; message: string } | null
  /** Seconds, with the Verifiers. Null for a Trial that never began. */
  duration: number | null
  stopReason: StopReason | null
  score: number | null
  outcome: Outcome
  /** Null for a Trial that was cancelled. */
  verdict: Verdict | null
  /** The verdict is `passed`. A Trial in which nothing was checked never is. */
  passed: boolean
  tokens: Tokens
  cost: Cost
  /** The share of the Agent and its Environment, such as a simulated customer. */
  taskTokens: Tokens
  taskCost: Cost
  /** The Verifiers' share. */
  evaluatorTokens: Tokens
  evaluatorCost: Cost
  /** The portable record, without the live `result`. */
  toJSON(): PortableTrial
}
