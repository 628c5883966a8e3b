import { deriveId } from '@/lib/values/hash'
import type { ImportedRun } from './import-format'

export interface RunIds {
  job: string
  trialOf(digest: string): string
}

/**
 * For a source that gives its run no id. `digests` has one for each Trial's content, the earliest first, since
 * that one stays when the file is moved or grows.
 */
export function identifyByContent(
  digests: readonly string[],
  build: (ids: RunIds) => ImportedRun,
  landmarks: readonly unknown[] = digests.slice(0, 1),
): ImportedRun {
  const job = deriveId('job', landmarks)
  const trialOf = (digest: string): string => deriveId('trl', { job, digest })
  const apartFrom = (stored: ReadonlySet<string>): ImportedRun => {
    const firstDifference = digests.find((digest) => !stored.has(trialOf(digest)))
    return identifyByContent(digests, build, [...landmarks, firstDifference])
  }
  return { ...build({ job, trialOf }), content: { trialIds: digests.map(trialOf), apartFrom } }
}
