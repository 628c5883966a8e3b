import { scoredResult } from '@/lib/domain/scoring/verifier-result'
import { agentUsageOfExecution } from '@/lib/domain/spend/usage'
import { usageOfRecords } from '@/lib/domain/trial/episode'
import type { ExecutionResult } from '@/lib/domain/trial/execution'
import { UNREPORTED_RESULT } from '@/lib/domain/trial/unreported-result'
import { stringifyJson } from '@/lib/values/json'
import { addMessages } from '../chat/add-messages'
import { EpisodeBuilder } from '../import/episode-builder'
import { finalReply, type ImportedExecution, rewardVerifier } from '../import/execution-steps'
import { providerFailureIn } from '../import/provider-failure'
import type { Entry } from './entry'
import { findingsOf } from './findings'

export const TAU_VERIFIER = rewardVerifier(
  'reward',
  'tau-bench gives 1 when the database ends as the expected actions leave it, and the user was told every expected output.',
)

function endingOf({ info: { reward_info } }: Entry): Partial<ExecutionResult> {
  if (reward_info === undefined) return {}
  if (reward_info === null) return { stop_reason: 'max_turns', terminated: false, truncated: true }
  return { stop_reason: 'environment_terminated', terminated: true, truncated: false }
}

/** tau-bench does not say whose fault an exception was, but its text may name the provider's. */
function failureOf(error: string): Partial<ExecutionResult> {
  const error_code = providerFailureIn(error) ?? 'internal'
  return { status: 'failed', error_code, error_message: error, stop_reason: 'error' }
}

export function readTrial(entry: Entry, original: unknown): ImportedExecution {
  const episode = new EpisodeBuilder()
  addMessages(episode, entry.traj)
  const { records, turns } = episode
  const { error, traceback } = entry.info
  const verifier_results = [{ ...scoredResult(TAU_VERIFIER, entry.reward), ...findingsOf(entry, records) }]
  const content = `${stringifyJson(original, 2)}\n`
  return {
    records,
    artifacts: [{ path: 'result.json', role: 'original', media_type: 'application/json', content }],
    // The simulated user has a model too, which is called from this file.
    agentError: traceback?.includes('user.py') ? null : error,
    result: {
      ...UNREPORTED_RESULT,
      turns,
      output: finalReply(records),
      usage: agentUsageOfExecution(usageOfRecords(records), { modelFree: false }),
      ...(error === null ? { ...endingOf(entry), verifier_results } : failureOf(error)),
    },
  }
}
