import type { GivenTask } from '@/lib/contracts/task'
import type { TaskPlan } from '@/lib/domain/job/plan'
import { verdictOfResult } from '@/lib/domain/scoring/assessment'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { agentUsageOfExecution, costOf, tokensOf, type Usage } from '@/lib/domain/spend/usage'
import { MediaFiles } from '@/lib/formats/media/media-files'
import { toPortableTrial, usageOfExecutions } from '@/lib/formats/rubyllm/portable-trial'
import type { TrialReport } from '@/lib/results/schemas/trial'
import { readEvidence } from '@/lib/runner/verifiers/evidence'
import type { Cost, Evaluation, Tokens, Trial } from '../trial'
import type { Witnessed } from './in-process-player'

function toTokens(usage: Usage): Tokens {
  const { value, partial } = tokensOf(usage)
  const { input_tokens: input, cached_input_tokens: cachedInput, output_tokens: output } = usage
  return { input, cachedInput, output, total: value, complete: value !== null && !partial }
}

function toCost(usage: Usage): Cost {
  const { value, partial, estimated } = costOf(usage)
  return { usd: value, estimated, complete: value !== null && !partial }
}

function toEvaluation(result: VerifierResult): Evaluation {
  const { verifier_name: name, score, scores, evidence, feedback, error } = result
  return { name, verdict: verdictOfResult(result), score, scores, evidence, feedback, error }
}

interface PlayedTrial {
  trial: TrialReport
  task: GivenTask
  plan: TaskPlan
  native: boolean
  witnessed: readonly Witnessed[]
}

export function toSdkTrial({ trial, task, plan, native, witnessed }: PlayedTrial): Trial {
  const selected = witnessed.at(-1)
  const executions = witnessed.map(({ played }) => ({ result: played.result, receipt: played.measured }))
  const media = new MediaFiles()
  media.extract(task)
  const evidence = selected?.storedEvidence
    ? readEvidence(selected.storedEvidence, selected.records, media)
    : null
  // The portable record holds what is stored, and the tool calls follow from its episode.
  const { tool_calls, ...stored } = evidence ?? {}
  const portable = toPortableTrial({ task: plan, trial, executions, evidence: evidence && stored })
  const usage = usageOfExecutions(executions)
  // Only judges call models, and all their calls are recorded.
  const evaluatorUsage = agentUsageOfExecution(usage.evaluator, { modelFree: true })
  const from = trial.carried_from
  const output = selected?.played.result.output ?? null
  return {
    id: trial.id,
    agent: trial.agent,
    case: task,
    repetition: trial.attempt,
    ...(from && { carriedFrom: { jobId: from.job_id, trialId: from.trial_id } }),
    output,
    result: native || from ? output : selected?.returned,
    evidence,
    evaluations: selected?.played.result.verifier_results.map(toEvaluation) ?? [],
    assertionCount: portable.assertion_count,
    assertionFailure: portable.assertion_failure,
    error: portable.error && { code: portable.error.class, message: portable.error.message },
    duration: portable.duration,
    stopReason: trial.stop_reason,
    score: trial.score,
    outcome: trial.outcome,
    verdict: trial.verdict,
    passed: trial.verdict === 'passed',
    tokens: toTokens(usage.total),
    cost: toCost(usage.total),
    taskTokens: toTokens(usage.task),
    taskCost: toCost(usage.task),
    evaluatorTokens: toTokens(evaluatorUsage),
    evaluatorCost: toCost(evaluatorUsage),
    toJSON: () => portable,
  }
}
