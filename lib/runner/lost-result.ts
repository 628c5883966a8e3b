import { customerTurnOf, type EpisodeRecord, totalStepReward, usageOfRecords } from '@/lib/domain/episode'
import type { ExecutionResult } from '@/lib/domain/execution'
import type { VerifierDefinition } from '@/lib/domain/plan'
import { agentUsageOfExecution, NO_USAGE, sumUsage } from '@/lib/domain/usage'
import type { VerifierResult } from '@/lib/domain/verifier-result'
import type { Evidence } from '@/lib/sdk/verifier'
import type { CANCELLED } from './player'
import { brokenResult } from './verifiers/broken'

/** What is known of an execution whose process is gone. */
interface Remains {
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

/** Whoever was at work may have had a call under way, so their spend is a lower bound. */
export function lostResult(
  status: typeof CANCELLED,
  { records, modelFree, scoring }: Remains,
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
