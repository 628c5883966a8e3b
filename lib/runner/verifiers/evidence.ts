import type { GivenTask } from '@/lib/contracts/task'
import type { Evidence } from '@/lib/contracts/verifier'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import type { MediaFiles } from '@/lib/formats/media/media-files'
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

/**
 * Verifiers are given what was read back from the stored text, so that scoring it again gives the same.
 * With `media`, the Task has its images and files in place again.
 */
export function readEvidence(
  stored: string,
  episode: readonly EpisodeRecord[],
  media?: MediaFiles,
): Evidence {
  const { task, ...rest } = parseJson(stored) as Omit<Evidence, 'episode'>
  return deepFreeze({ task: media?.inline(task) ?? task, ...rest, episode: [...episode] })
}
