import type { GivenTask } from '@/lib/contracts/task'
import type { Evidence } from '@/lib/contracts/verifier'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { parseJson, stringifyJson } from '@/lib/values/json'
import { deepFreeze } from '../frozen'
import { refuseLostInJson } from '../lost-in-json'
import type { Ending } from '../execution/harness-result'

export function refuseLostState(state: unknown): void {
  refuseLostInJson({ state }, 'Or convert it in `snapshot`.')
}

/** The episode has an artifact of its own, so the stored evidence does not repeat it. */
export function serializeEvidence(task: GivenTask, state: unknown, ending: Ending): string {
  refuseLostState(state)
  const { output, stop_reason, terminated, truncated, turns } = ending
  return stringifyJson({ task, output, state: state ?? null, stop_reason, terminated, truncated, turns }, 2)
}

/** Verifiers are given what was read back from the stored text, so that scoring it again gives the same. */
export function readEvidence(stored: string, episode: readonly EpisodeRecord[]): Evidence {
  return deepFreeze({ ...(parseJson(stored) as Omit<Evidence, 'episode'>), episode: [...episode] })
}
