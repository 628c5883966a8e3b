import { statusAfterScoring } from '@/lib/domain/scoring/assessment'
import { totalStepReward } from '@/lib/domain/trial/episode'
import { type ExecutionResult, type Receipt, toStopReason } from '@/lib/domain/trial/execution'
import { applyReportedTotals, NO_USAGE, type Usage } from '@/lib/domain/spend/usage'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { finalReply, type ImportedExecution } from '../import/execution-steps'
import type { Warn } from '../import/import-format'
import { type HarnessReport, harnessReportSchema, type PluralReceipt, type PluralResult } from './documents'
import { type Episode, turnsOf, usageOfEpisode } from './episode'
import { readOptional } from './optional-file'
import { failureOf, phasesOf } from './outcome'
import { readTrajectory } from './trajectory'
import type { FoundExecution } from './trial-folder'

const HARNESS_REPORTS = ['result.json', 'final-result.json', 'output.json'].map((name) => `artifacts/${name}`)

/** Ours never runs a Trial again once it is scored or awaits review, as Plural does on a resume. */
const SUPERSEDED = {
  status: 'cancelled',
  error_code: null,
  error_message: 'Plural ran the Trial again, and did not use this result.',
} as const

function usageOf({ status, receipt }: PluralResult, episode: Episode): Usage {
  const { cost_usd, phases, timings } = receipt
  const neverStarted = status === 'cancelled' && phases.length === 0 && !timings?.total_seconds
  if (neverStarted && cost_usd === null && episode.records.length === 0) return NO_USAGE
  const usage = usageOfEpisode(episode)
  if (cost_usd === null || (cost_usd === 0 && usage.calls > 0)) return usage
  // The receipt sums only the calls that reported a cost, so its total is incomplete when theirs is.
  return usage.cost_usd === null ? applyReportedTotals(usage, { cost_usd }) : { ...usage, cost_usd }
}

function receiptOf(receipt: PluralReceipt): Partial<Receipt> {
  const { trace_id, harness_digest, verifier_digests, started_at, completed_at, timings } = receipt
  const seconds = started_at && completed_at ? null : (timings?.total_seconds ?? null)
  return {
    trace_id,
    ...(harness_digest && { harness_digest }),
    ...(verifier_digests.length > 0 && { verifier_digests }),
    ...(seconds !== null && { duration_ms: seconds * 1000 }),
  }
}

function factsOf(
  result: PluralResult,
  report: HarnessReport | null,
  episode: Episode,
): Omit<ExecutionResult, 'status' | 'error_code' | 'error_message' | 'verifier_results'> {
  const stepRewards = report?.total_reward ?? totalStepReward(episode.records)
  return {
    stop_reason: toStopReason(result.stop_reason || report?.stop_reason),
    terminated: report?.terminated ?? null,
    truncated: report?.truncated ?? null,
    // Plural writes 0 for both where nothing was reported.
    turns: result.turns || report?.turns || turnsOf(episode),
    step_reward_total: result.step_reward_total || stepRewards,
    output: report?.response ?? finalReply(episode.records),
    usage: usageOf(result, episode),
  }
}

export function readExecution(
  { folder, result }: FoundExecution,
  { results, isLast }: { results: VerifierResult[]; isLast: boolean },
  warn: Warn,
): Omit<ImportedExecution, 'artifacts'> {
  const reportPath = HARNESS_REPORTS.find((path) => folder.find(path))
  const report = reportPath ? readOptional(folder, reportPath, harnessReportSchema, warn) : null
  const episode = readTrajectory(folder, warn)
  const facts = factsOf(result, report, episode)
  const phases = phasesOf(result.receipt)
  const ending = failureOf(result, facts.stop_reason) ?? (isLast ? statusAfterScoring(results) : SUPERSEDED)
  return {
    records: episode.records,
    result: { ...facts, ...ending, verifier_results: results },
    agentError: phases.some(({ name }) => name === 'scoring') ? null : result.error_message,
    started_at: result.receipt.started_at,
    completed_at: result.receipt.completed_at,
    phases,
    receipt: receiptOf(result.receipt),
  }
}
