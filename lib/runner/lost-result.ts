import type { Evidence } from '@/lib/contracts/verifier'
import {
  isRescore,
  type JobPlan,
  originalOf,
  type TaskPlan,
  type VerifierDefinition,
} from '@/lib/domain/job/plan'
import { isScoring, statusAfterScoring } from '@/lib/domain/scoring/assessment'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { agentUsageOfExecution, NO_USAGE, sumUsage } from '@/lib/domain/spend/usage'
import {
  customerTurnOf,
  type EpisodeRecord,
  totalStepReward,
  usageOfRecords,
} from '@/lib/domain/trial/episode'
import type { ExecutionResult } from '@/lib/domain/trial/execution'
import type { TrialStatus } from '@/lib/domain/trial/status'
import type { Ended } from './conclude'
import { verifiersOf } from './plan'
import type { CANCELLED } from './player'
import { brokenResult } from './verifiers/broken'

/** What is known of an execution whose process is gone. */
interface KnownProgress {
  records: readonly EpisodeRecord[]
  modelFree: boolean
  /** Null unless the Agent had finished. `unfinished` are the Verifiers that may have been at work. */
  scoring: {
    results: readonly VerifierResult[]
    unfinished: readonly VerifierDefinition[]
    evidence?: Evidence
  } | null
}

function lostJudge(judge: VerifierDefinition): VerifierResult {
  const result = brokenResult(judge, new Error('The process was lost before its grade was recorded.'))
  return { ...result, usage: { ...NO_USAGE, executions_unrecorded: 1 } }
}

/** A call may have been under way when the process was lost, so the spend is marked as a lower bound. */
export function lostResult(
  status: typeof CANCELLED,
  { records, modelFree, scoring }: KnownProgress,
): ExecutionResult {
  const recorded = agentUsageOfExecution(usageOfRecords(records), { modelFree })
  const judges = scoring?.unfinished.filter(({ kind }) => kind === 'agent') ?? []
  const evidence = scoring?.evidence
  const customerUsages = records.flatMap((record) => customerTurnOf(record)?.usage ?? [])
  return {
    ...status,
    stop_reason: evidence ? evidence.stop_reason : status.stop_reason,
    terminated: evidence?.terminated ?? null,
    truncated: evidence?.truncated ?? null,
    turns: evidence?.turns ?? null,
    step_reward_total: totalStepReward(records),
    output: evidence?.output ?? null,
    usage: modelFree || scoring ? recorded : { ...recorded, executions_unrecorded: 1 },
    ...(customerUsages.length > 0 && {
      environment_usage: { ...sumUsage(customerUsages), executions_unrecorded: Number(!scoring) },
    }),
    verifier_results: [...(scoring?.results ?? []), ...judges.map(lostJudge)],
  }
}

/** A Verifier of weight 0 that brings down the process breaks only itself, and the others of weight 0 after it. */
export function scoredDespiteCrash(
  lost: ExecutionResult,
  remaining: readonly VerifierDefinition[],
): ExecutionResult {
  if (lost.error_code !== 'verifier_failed' || remaining.length === 0 || remaining.some(isScoring))
    return lost
  const broken = remaining
    .filter(({ name }) => !lost.verifier_results.some(({ verifier_name }) => verifier_name === name))
    .map((verifier) => brokenResult(verifier, new Error(lost.error_message ?? '')))
  const verifier_results = [...lost.verifier_results, ...broken]
  return { ...lost, ...statusAfterScoring(verifier_results), verifier_results }
}

/** An execution as its stored steps leave it. */
interface OpenExecution extends Pick<KnownProgress, 'records' | 'modelFree'> {
  job: JobPlan
  task: TaskPlan
  status: TrialStatus
  startedAt: string | null
}

/** Records that are older than their execution were copied into it, so their calls are no spend of this Job's. */
function wasCarryingOver({ job, records: [first], startedAt }: OpenExecution): boolean {
  if (isRescore(job)) return true
  return originalOf(job) !== null && Date.parse(first?.started_at ?? '') < Date.parse(startedAt ?? '')
}

/** Ends an execution whose runner is gone too, from what it had stored. */
export function endedByLoss(failure: typeof CANCELLED, open: OpenExecution): Ended {
  const { job, task, status, records, startedAt, modelFree } = open
  const scoring = status === 'scoring' ? { results: [], unfinished: verifiersOf(job, task) } : null
  return {
    result: {
      ...lostResult(failure, { records, modelFree, scoring }),
      ...(wasCarryingOver(open) && { carried_over: true }),
    },
    measured: { started_at: startedAt, completed_at: records.at(-1)?.ended_at ?? startedAt },
  }
}
