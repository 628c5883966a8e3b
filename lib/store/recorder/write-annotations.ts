import { annotations, trials } from '@/db/schema'
import type { Database } from '@/db/database'
import type { Annotation } from '@/lib/domain/annotations/annotation'
import { applyChanges, mergeAnnotations } from '@/lib/domain/annotations/changes'
import { TrialbookError } from '@/lib/domain/errors'
import { withEarlierCheck } from '@/lib/domain/scan/labels'
import { groupBy } from '@/lib/results/group'
import { isAmongIds } from '../search'
import { upsert } from './bulk'

export function annotationRow(job_id: string, annotation: Annotation): typeof annotations.$inferInsert {
  const { trial_id, id, kind, author, sequence = null, scan_id = null, verifier = null } = annotation
  return {
    job_id,
    trial_id,
    id,
    kind,
    ...applyChanges(annotation),
    author: author.name,
    author_kind: author.kind,
    simulated: author.simulated ?? false,
    sequence,
    scan_id,
    verifier,
    created_at: annotation.created_at,
    annotation,
  }
}

async function checkTrials(tx: Database, jobId: string, ids: Set<string>): Promise<void> {
  const rows = await tx
    .select({ id: trials.id, job_id: trials.job_id })
    .from(trials)
    .where(isAmongIds(trials.id, ids))
  const found = new Set(rows.filter(({ job_id }) => job_id === jobId).map(({ id }) => id))
  const missing = [...ids].find((id) => !found.has(id))
  if (missing) throw new TrialbookError('not_found', `Job ${jobId} has no Trial ${missing}.`)
}

function keyOf({ trial_id, id }: Annotation): string {
  return `${trial_id} ${id}`
}

/** Adds the annotations that are new, and the changes that the stored ones lack. */
export async function writeAnnotations(
  tx: Database,
  jobId: string,
  given: readonly Annotation[],
): Promise<void> {
  const trialIds = new Set(given.map(({ trial_id }) => trial_id))
  await checkTrials(tx, jobId, trialIds)
  const rows = await tx
    .select({ annotation: annotations.annotation })
    .from(annotations)
    .where(isAmongIds(annotations.trial_id, trialIds))
  const stored = new Map(rows.map(({ annotation }) => [keyOf(annotation), annotation]))
  const byTrial = groupBy([...stored.values()], ({ trial_id }) => trial_id)
  const changed = new Map<string, Annotation>()
  for (const annotation of given) {
    const key = keyOf(annotation)
    const kept = changed.get(key) ?? stored.get(key)
    const other = kept ? annotation : withEarlierCheck(annotation, byTrial.get(annotation.trial_id) ?? [])
    const merged = mergeAnnotations(kept, other)
    const isNew = kept ? merged.changes.length > kept.changes.length : annotation.verifier === undefined
    if (isNew) changed.set(key, merged)
  }
  await upsert(
    tx,
    annotations,
    Array.from(changed.values(), (annotation) => annotationRow(jobId, annotation)),
    {
      key: [annotations.trial_id, annotations.id],
      replace: [annotations.text, annotations.state, annotations.annotation],
    },
  )
}
