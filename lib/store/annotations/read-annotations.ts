import { and, asc, eq, gt, ne } from 'drizzle-orm'
import { annotations } from '@/db/schema'
import type { Annotation } from '@/lib/domain/annotations/annotation'
import { groupBy } from '@/lib/results/group'
import { reportAnnotations } from '@/lib/results/report-annotations'
import type { TrialAnnotations } from '@/lib/results/schemas/annotations'
import { inPages } from '../in-pages'
import { isAmongIds } from '../search'
import type { Store } from '../store'

const ANNOTATIONS_PER_PAGE = 500

/** Has an entry for each id. The Trials must be known to be the project's. */
export async function loadAnnotations(
  { db }: Store,
  trialIds: readonly string[],
): Promise<Map<string, TrialAnnotations>> {
  const rows = await db
    .select({ annotation: annotations.annotation })
    .from(annotations)
    .where(and(isAmongIds(annotations.trial_id, trialIds), ne(annotations.state, 'removed')))
    .orderBy(asc(annotations.position))
  const byTrial = groupBy(
    rows.map(({ annotation }) => annotation),
    ({ trial_id }) => trial_id,
  )
  return new Map(trialIds.map((id) => [id, reportAnnotations(byTrial.get(id) ?? [])]))
}

/** What a copy of the Job needs. Removed ones are among them, so that a removal reaches an earlier copy. */
export async function* annotationPages({ db }: Store, jobId: string): AsyncGenerator<Annotation[]> {
  const pages = inPages((after) =>
    db
      .select({ annotation: annotations.annotation, position: annotations.position })
      .from(annotations)
      .where(and(eq(annotations.job_id, jobId), gt(annotations.position, after)))
      .orderBy(asc(annotations.position))
      .limit(ANNOTATIONS_PER_PAGE),
  )
  for await (const rows of pages) {
    const page = rows.map(({ annotation }) => annotation)
    // A Verifier's result holds its labels already.
    yield page.filter(({ verifier, changes }) => verifier === undefined || changes.length > 0)
  }
}
