import { z } from 'zod'
import {
  countSchema,
  digestSchema,
  figureSchema,
  idSchema,
  nameSchema,
  ordinalSchema,
  timestampSchema,
} from '@/lib/values/scalars'
import { type AgentPlan, type JobPlan, type TaskPlan, taskPinSchema, type TrialPlan } from '../job/plan'
import { usageSchema } from '../spend/usage'
import { verifierResultSchema } from '../scoring/verifier-result'

export const STOP_REASONS = [
  'environment_terminated',
  'environment_truncated',
  'agent_finished',
  'agent_response',
  'max_turns',
  'max_seconds',
  'max_cost',
  'max_context',
  'max_output_tokens',
  'refusal',
  'malformed_tool_call',
  'harness_timeout',
  'error',
] as const
export const stopReasonSchema = z.enum(STOP_REASONS)
export type StopReason = z.infer<typeof stopReasonSchema>

/** Anything but a known reason is unreported. */
export function toStopReason(value: unknown): StopReason | null {
  return STOP_REASONS.find((reason) => reason === value) ?? null
}

export type Culprit = 'agent' | 'provider' | 'environment' | 'verifier' | 'runner'

/** Whose fault each failure is, and whether a new execution might get past it. */
export const FAILURES = {
  rate_limited: { culprit: 'provider', retryable: true },
  provider_unavailable: { culprit: 'provider', retryable: true },
  timeout: { culprit: 'provider', retryable: true },
  authentication: { culprit: 'provider', retryable: false },
  unknown_model: { culprit: 'provider', retryable: false },
  invalid_request: { culprit: 'provider', retryable: false },
  harness_failed: { culprit: 'agent', retryable: false },
  harness_timeout: { culprit: 'agent', retryable: false },
  environment_failed: { culprit: 'environment', retryable: false },
  verifier_failed: { culprit: 'verifier', retryable: false },
  configuration: { culprit: 'runner', retryable: false },
  /** The process died under the execution, through no fault of this Trial. */
  interrupted: { culprit: 'runner', retryable: true },
  internal: { culprit: 'runner', retryable: false },
} as const satisfies Record<string, { culprit: Culprit; retryable: boolean }>
export type FailureCode = keyof typeof FAILURES
export const failureCodeSchema = z.enum(Object.keys(FAILURES) as [FailureCode, ...FailureCode[]])

/** Of a call that a provider answered with this HTTP status. */
export function failureOfStatus(status: number): FailureCode {
  if (status === 401 || status === 403) return 'authentication'
  if (status === 408) return 'timeout'
  if (status === 429) return 'rate_limited'
  // The providers' own clients try a 409 again, as they do a 5xx.
  return status >= 300 && status < 500 && status !== 409 ? 'invalid_request' : 'provider_unavailable'
}

/** These would fail every later call too. */
export function stopsJob(code: FailureCode | null): code is 'authentication' | 'unknown_model' {
  return code === 'authentication' || code === 'unknown_model'
}

/** How a model was spoken to. `ai-sdk` is a model object, which speaks for itself. */
const protocolNameSchema = z.enum([
  'openai-chat',
  'openai-responses',
  'anthropic-messages',
  'gemini',
  'ai-sdk',
])
export type ProtocolName = z.infer<typeof protocolNameSchema>

export const PHASE_NAMES = [
  'environment_setup',
  'agent_setup',
  'agent_execution',
  'artifact_collection',
  'scoring',
  'cleanup',
] as const

/** Phases can repeat and overlap: their sum is the work done, not the wall clock. */
export const phaseSchema = z.object({
  name: z.enum(PHASE_NAMES),
  started_at: timestampSchema,
  completed_at: timestampSchema,
})
export type Phase = z.infer<typeof phaseSchema>

/** What ran, where and when. It never changes once written. */
export const receiptSchema = z.object({
  job_id: idSchema,
  trial_id: idSchema,
  attempt: z.int().positive(),
  execution_id: countSchema,
  benchmark: z.object({ name: nameSchema, content_hash: digestSchema.nullable() }),
  task_pin: taskPinSchema.extend({ name: nameSchema }),
  agent_name: nameSchema,
  agent_digest: digestSchema.nullable(),
  harness_digest: digestSchema.nullable(),
  /** Once an Agent's service has answered: the version that it named, or null. */
  service_version: z.string().nullable().optional(),
  /** In the order of the Task's Verifiers. */
  verifier_digests: z.array(digestSchema.nullable()),
  model: z.object({
    requested: z.string().nullable(),
    /** As the responses named them. */
    answered: z.array(z.string()),
    /** A base URL, without credentials. */
    endpoint: z.string().nullable(),
    protocol: protocolNameSchema.optional(),
  }),
  started_at: timestampSchema.nullable(),
  completed_at: timestampSchema.nullable(),
  /** Imports only: how long it took in all, where the source does not say when. */
  duration_ms: figureSchema.nonnegative().optional(),
  /** Likewise, how long the Agent itself took. */
  agent_duration_ms: figureSchema.nonnegative().optional(),
  phases: z.array(phaseSchema),
  /** How much of `agent_execution` Trialbook spent on recording the Agent. */
  recording_ms: figureSchema.nonnegative().optional(),
  trace_id: z.string().nullable(),
  /** Of a trace: the conversation that it is one turn of. */
  session_id: nameSchema.optional(),
  /** By path. A Job folder fills this in as it writes the receipt. */
  artifact_hashes: z.record(z.string(), digestSchema),
})
export type Receipt = z.infer<typeof receiptSchema>

export interface ExecutionSubject {
  job: JobPlan
  agent: AgentPlan
  task: TaskPlan
  trial: TrialPlan
  executionId: number
}

/** A receipt with the plan's pins, for the caller to add what it measured. */
export function createReceipt({ job, agent, task, trial, executionId }: ExecutionSubject): Receipt {
  return {
    job_id: job.id,
    trial_id: trial.id,
    attempt: trial.attempt,
    execution_id: executionId,
    benchmark: job.benchmark,
    task_pin: { name: task.name, ...task.pin },
    agent_name: agent.name,
    agent_digest: agent.content_hash,
    harness_digest: agent.harness_hash,
    verifier_digests: task.verifiers.map(
      (name) => job.verifiers.find((verifier) => verifier.name === name)?.content_hash ?? null,
    ),
    model: { requested: agent.model, answered: [], endpoint: null },
    started_at: null,
    completed_at: null,
    phases: [],
    trace_id: null,
    artifact_hashes: {},
  }
}

/** The Trial in which an Agent did work that has been carried over since, once or several times. */
export const trialOriginSchema = z.object({ job_id: idSchema, trial_id: idSchema })
export type TrialOrigin = z.infer<typeof trialOriginSchema>

export const executionResultSchema = z
  .object({
    /** `succeeded` means that it ran and was scored, even at 0. */
    status: z.enum(['succeeded', 'awaiting_review', 'failed', 'cancelled']),
    error_code: failureCodeSchema.nullable(),
    /** May stand without a code, for an exception that the source scored anyway. */
    error_message: z.string().nullable(),
    stop_reason: stopReasonSchema.nullable(),
    terminated: z.boolean().nullable(),
    truncated: z.boolean().nullable(),
    turns: ordinalSchema.nullable(),
    /** For training. It never enters the score. */
    step_reward_total: z.number().nullable(),
    /** The Agent's final answer. */
    output: z.unknown(),
    /** What the Agent changed in its files, in git's format. Absent unless it was given files to work on. */
    diff: z.string().optional(),
    /** The Agent's calls alone: each Verifier result carries its own. */
    usage: usageSchema,
    /** The calls of a model that is part of the Environment, such as a customer. Absent without one. */
    environment_usage: usageSchema.optional(),
    /** The Agent ran, and was paid for, in an earlier Job. */
    carried_over: z.literal(true).optional(),
    carried_from: trialOriginSchema.optional(),
    /** Why an import's source has withdrawn it. It then has no error and no score, and a rescore gives it none. */
    invalidated: z.string().optional(),
    /** What an import's source says of this attempt alone, such as a trace's user, with keys masked. */
    metadata: z.record(z.string(), z.unknown()).optional(),
    verifier_results: z.array(verifierResultSchema),
  })
  .refine((result) => (result.status === 'failed') === (result.error_code !== null), {
    message: 'error_code is set exactly when the status is failed',
  })
export type ExecutionResult = z.infer<typeof executionResultSchema>

interface Latency {
  ms: number
  /** The source has only a total, which includes setup and scoring. */
  is_total: boolean
}

export function millisecondsBetween(start: string, end: string): number {
  return Math.max(0, Date.parse(end) - Date.parse(start))
}

export function sumOfPhases(phases: readonly Phase[]): number {
  return phases.reduce((sum, phase) => sum + millisecondsBetween(phase.started_at, phase.completed_at), 0)
}

/** The Agent's own time. */
export function latencyOf({
  phases,
  started_at,
  completed_at,
  duration_ms,
  agent_duration_ms,
  recording_ms = 0,
}: Pick<
  Receipt,
  'phases' | 'started_at' | 'completed_at' | 'duration_ms' | 'agent_duration_ms' | 'recording_ms'
>): Latency | null {
  const own = phases.filter((phase) => phase.name === 'agent_execution')
  if (own.length > 0) return { ms: Math.max(0, sumOfPhases(own) - recording_ms), is_total: false }
  // A duration of 0 means that the source did not measure it.
  if (agent_duration_ms) return { ms: agent_duration_ms, is_total: false }
  if (duration_ms) return { ms: duration_ms, is_total: true }
  if (phases.length > 0 || !started_at || !completed_at) return null
  const ms = millisecondsBetween(started_at, completed_at)
  return ms > 0 ? { ms, is_total: true } : null
}
