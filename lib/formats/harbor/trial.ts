import { usageOfRecords } from '@/lib/domain/trial/episode'
import { applyReportedTotals, type ReportedTotals, type Usage } from '@/lib/domain/spend/usage'
import type { ExecutionResult, Phase } from '@/lib/domain/trial/execution'
import type { VerifierDefinition } from '@/lib/domain/job/plan'
import { scoredResult, type VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { UNREPORTED_RESULT } from '@/lib/domain/trial/unreported-result'
import type { SourceFolder } from '../files/source-folder'
import {
  finalReply,
  type ImportedArtifact,
  type ImportedExecution,
  rewardVerifier,
} from '../import/execution-steps'
import type { Warn } from '../import/import-format'
import type { KeyMask } from '../import/key-mask'
import { sumTotals, warnOfUncountedCache } from '../import/reported-usage'
import { readSettings, readTrialFiles, under } from './artifacts'
import type { HarborTotals, Rewards, TrialResult } from './documents'
import { type HarborEpisode, readEpisode, stepFolders } from './episode'
import { agentErrorOf, outcomeOf } from './outcome'
import { MAIN_REWARD, readRewards, readTrialResult, verifierNamesOf } from './survey'
import { readFindings } from './test-report'

export interface TrialContext {
  /** While the job has not finished, a Trial without a result may yet get one. */
  jobFinished: boolean
  /** The job's own files, for the Trial that keeps them. */
  jobFiles: ImportedArtifact[]
  mask: KeyMask
  warn: Warn
}

export function harborVerifier(name: string): VerifierDefinition {
  return rewardVerifier(name, "The reward that the Task's own test script gave in Harbor.")
}

function phasesOf(result: TrialResult | null): Phase[] {
  const steps = result?.step_results ?? []
  const spans = [
    ['environment_setup', [result?.environment_setup]],
    ['agent_setup', [result?.agent_setup]],
    [
      'agent_execution',
      result?.agent_execution ? [result.agent_execution] : steps.map((step) => step.agent_execution),
    ],
    ['scoring', result?.verifier ? [result.verifier] : steps.map((step) => step.verifier)],
  ] as const
  return spans.flatMap(([name, times]) =>
    times.flatMap((span) =>
      span?.started_at && span.finished_at
        ? [{ name, started_at: span.started_at, completed_at: span.finished_at }]
        : [],
    ),
  )
}

/** Harbor makes a multi-step Trial's reward from these. */
function stepRewardsOf(result: TrialResult | null, name: string): Rewards {
  return Object.fromEntries(
    (result?.step_results ?? []).flatMap(({ step_name, verifier_result }) => {
      const reward = verifier_result?.rewards?.[name]
      return reward === undefined ? [] : [[`step ${step_name}`, reward]]
    }),
  )
}

function verifierResultsOf(folder: SourceFolder, result: TrialResult | null, warn: Warn): VerifierResult[] {
  const rewards = readRewards(folder, result)
  const { [MAIN_REWARD]: main, ...others } = rewards
  // Of a multi-step Task, the last step that was verified is the one that says why it ended.
  const lastVerified = stepFolders(result).findLast(
    (step) => step && folder.list(`${step}verifier`).files.length > 0,
  )
  const findings = readFindings(folder.within(`${lastVerified ?? ''}verifier`), warn)
  return verifierNamesOf(rewards).map((name) => ({
    ...scoredResult(harborVerifier(name), rewards[name] ?? NaN),
    ...findings,
    scores: { ...(main !== undefined && others), ...stepRewardsOf(result, name) },
    started_at: result?.verifier?.started_at ?? null,
    completed_at: result?.verifier?.finished_at ?? null,
  }))
}

function toTotals(totals: HarborTotals | undefined): ReportedTotals {
  return {
    input_tokens: totals?.n_input_tokens,
    cached_input_tokens: totals?.n_cache_tokens,
    output_tokens: totals?.n_output_tokens,
    cost_usd: totals?.cost_usd,
  }
}

/** Field by field: the Trial's result, else its steps', else the trajectory's totals, else the sum of its calls. */
function usageOf(result: TrialResult | null, { records, totals }: HarborEpisode): Usage {
  const ofSteps = (result?.step_results ?? []).map(({ agent_result }) => toTotals(agent_result))
  const sources = [totals, ofSteps, [toTotals(result?.agent_result)]].map(sumTotals)
  return applyReportedTotals(usageOfRecords(records), sources.reduce(applyReportedTotals))
}

function resultOf(
  folder: SourceFolder,
  result: TrialResult | null,
  episode: HarborEpisode,
  warn: Warn,
): ExecutionResult {
  const verifier_results = verifierResultsOf(folder, result, warn)
  const usage = usageOf(result, episode)
  warnOfUncountedCache(usage, folder.placeOf('.'), warn)
  return {
    ...UNREPORTED_RESULT,
    ...outcomeOf(result, verifier_results.length > 0, episode.records),
    turns: episode.turns,
    output: finalReply(episode.records),
    usage,
    verifier_results,
  }
}

export function readTrial(folder: SourceFolder, context: TrialContext): ImportedExecution {
  const { jobFinished, jobFiles, mask, warn } = context
  const settings = readSettings(folder, mask, warn)
  const result = readTrialResult(folder)
  const episode = readEpisode(folder, result, warn)
  const isOpen = result === null && !jobFinished

  function* artifacts(): Generator<ImportedArtifact> {
    for (const files of [settings, readTrialFiles(folder, { atif: episode.atif, mask, warn })]) {
      for (const file of files) {
        // Artifacts never change, so files that may still grow leave their paths to the finished ones.
        yield isOpen && !episode.atif.mediaFiles.has(file.path) ? under('unfinished', file) : file
      }
    }
    for (const file of jobFiles) yield under('job', file)
  }

  return {
    records: mask.scrub(episode.records),
    artifacts: artifacts(),
    result: isOpen ? null : mask.scrub(resultOf(folder, result, episode, warn)),
    agentError: agentErrorOf(result),
    started_at: result?.started_at,
    completed_at: result?.finished_at,
    phases: phasesOf(result),
  }
}
