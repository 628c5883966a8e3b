import { assessTrial, isScoring, type Verdict, verdictOfResult } from '@/lib/domain/scoring/assessment'
import { type ExecutionResult, millisecondsBetween, type Receipt } from '@/lib/domain/trial/execution'
import type { TaskPlan, TrialPlan } from '@/lib/domain/job/plan'
import { costOf, sumUsage, tokensOf, type Usage } from '@/lib/domain/spend/usage'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'

interface FinishedExecution {
  result: ExecutionResult
  receipt: Pick<Receipt, 'started_at' | 'completed_at' | 'duration_ms'>
}

interface TrialFacts {
  task: TaskPlan
  trial: Pick<TrialPlan, 'attempt'>
  /** In order, so the last is the selected one. None for a Trial that was cancelled before it began. */
  executions: readonly FinishedExecution[]
  /** What the selected execution's Verifiers were given, or null. */
  evidence: unknown
}

/** A count that nobody reported is left out. */
interface PortableTokens {
  /** Without the cached tokens, as this format counts them. */
  input_tokens?: number
  cache_read_tokens?: number
  output_tokens?: number
  incomplete?: true
}

/** US dollars. `total` is there only when providers reported all of it. */
interface PortableCost {
  total?: number
  estimated_total?: number
  at_least?: number
  estimated_at_least?: number
}

interface PortableError {
  class: string
  message: string
}

interface PortableEvaluation {
  name: string
  status: Verdict
  /** A score lies between its two levels, and so from 0 to 1. */
  value: boolean | { type: 'score'; score: number; levels: string[] } | null
  reason: string | null
  minimum: number | null
  error: PortableError | null
  /** Absent means 1. */
  weight?: number
  /** Its share of the Trial's assertions, if it made any. */
  assertion_count?: number
}

/** A Trial as plain JSON, in the shape of a trial in RubyLLM's evaluation reports. */
export interface PortableTrial {
  case: { name: string; inputs: unknown; expected_output?: unknown; metadata: Record<string, unknown> }
  repetition: number
  status: Verdict
  evidence: unknown
  evaluations: PortableEvaluation[]
  assertion_count: number
  assertion_failure: string | null
  /** Seconds, over every execution and with the Verifiers. */
  duration: number | null
  /** A Verifier's own error is on its evaluation. */
  error: PortableError | null
  tokens: PortableTokens
  cost: PortableCost
  task_tokens: PortableTokens
  evaluator_tokens: PortableTokens
  task_cost: PortableCost
  evaluator_cost: PortableCost
}

/** Every execution is in the spend, retried or not. The task's share takes in the Environment's, so the two add up. */
export function usageOfExecutions(
  executions: readonly FinishedExecution[],
): Record<'task' | 'evaluator' | 'total', Usage> {
  const results = executions.map(({ result }) => result)
  const task = sumUsage(
    results.flatMap(({ usage, environment_usage }) => [usage, environment_usage ?? []].flat()),
  )
  const evaluator = sumUsage(results.flatMap((result) => result.verifier_results.map(({ usage }) => usage)))
  return { task, evaluator, total: sumUsage([task, evaluator]) }
}

function portableTokens(usage: Usage): PortableTokens {
  const { input_tokens: input, cached_input_tokens: cached, output_tokens: output } = usage
  const { value, partial } = tokensOf(usage)
  return {
    ...(input !== null && { input_tokens: input - (cached ?? 0) }),
    ...(cached !== null && { cache_read_tokens: cached }),
    ...(output !== null && { output_tokens: output }),
    ...(value !== null && partial && { incomplete: true }),
  }
}

function portableCost(usage: Usage): PortableCost {
  const { value, partial, estimated } = costOf(usage)
  if (value === null) return {}
  if (partial) return estimated ? { estimated_at_least: value } : { at_least: value }
  return estimated ? { estimated_total: value } : { total: value }
}

function valueOf({ score, passed, minimum }: VerifierResult): PortableEvaluation['value'] {
  if (score === null) return null
  return minimum === null && score === Number(passed ?? NaN)
    ? passed
    : { type: 'score', score, levels: ['0', '1'] }
}

function portableEvaluation(result: VerifierResult): PortableEvaluation {
  return {
    name: result.verifier_name,
    status: verdictOfResult(result),
    value: valueOf(result),
    reason: result.feedback || null,
    minimum: result.minimum,
    error: result.error === null ? null : { class: 'verifier_failed', message: result.error },
    ...(result.weight !== 1 && { weight: result.weight }),
    ...(result.assertion_count ? { assertion_count: result.assertion_count } : {}),
  }
}

function errorOf(selected: ExecutionResult | undefined): PortableError | null {
  if (!selected || selected.status === 'cancelled') {
    return { class: 'cancelled', message: 'The Trial was cancelled.' }
  }
  const { error_code, error_message } = selected
  if (error_code === null || error_code === 'verifier_failed') return null
  return { class: error_code, message: error_message ?? '' }
}

function durationOf(executions: readonly FinishedExecution[]): number | null {
  let milliseconds = 0
  for (const { receipt } of executions) {
    const { started_at, completed_at, duration_ms } = receipt
    const taken = started_at && completed_at ? millisecondsBetween(started_at, completed_at) : duration_ms
    if (taken === undefined) return null
    milliseconds += taken
  }
  return executions.length > 0 ? milliseconds / 1000 : null
}

/** The format has no status for a cancelled Trial, which is therefore an error. */
export function toPortableTrial({ task, trial, executions, evidence }: TrialFacts): PortableTrial {
  const selected = executions.at(-1)?.result
  const results = selected?.verifier_results ?? []
  const failure = results
    .filter(isScoring)
    .find(
      ({ kind, passed, assertion_failed }) => assertion_failed ?? (kind === 'assertion' && passed === false),
    )
  const usage = usageOfExecutions(executions)
  const { name, input = null, expected = null, metadata = {} } = task
  return {
    case: { name, inputs: input, ...(expected !== null && { expected_output: expected }), metadata },
    repetition: trial.attempt,
    status: (selected && assessTrial(selected.status, selected).verdict) ?? 'error',
    evidence,
    evaluations: results.map(portableEvaluation),
    assertion_count: results.reduce((sum, { assertion_count }) => sum + (assertion_count ?? 0), 0),
    assertion_failure: failure?.feedback ?? null,
    duration: durationOf(executions),
    error: errorOf(selected),
    tokens: portableTokens(usage.total),
    cost: portableCost(usage.total),
    task_tokens: portableTokens(usage.task),
    evaluator_tokens: portableTokens(usage.evaluator),
    task_cost: portableCost(usage.task),
    evaluator_cost: portableCost(usage.evaluator),
  }
}
