import { and, countDistinct, desc, eq, inArray, max, sql } from 'drizzle-orm'
import { annotations, trials } from '@/db/schema'
import type { JobLabels } from '@/lib/results/schemas/annotations'
import { findEvaluation } from '../jobs/job-row'
import type { Page, PageRequest } from '../page'
import type { Store } from '../store'
import { IS_IN_FORCE } from './conditions'
import { countLabels } from './count-labels'
import { countMissingResults } from './count-missing-results'

/** All the notes of one text, so that one which was put on a whole filter does not bury the rest. */
interface ListedNote {
  text: string
  by: string[]
  trial_count: number
  /** This, `sequence` and `execution_id` are of the newest. */
  trial: { id: string; task: string; agent: string }
  sequence: number | null
  execution_id: number | null
}

/** The page is of notes, newest first. */
export type BrowsedAnnotations = Page<ListedNote> & Omit<JobLabels, 'id'>

export async function getJobLabels(store: Store, idOrPrefix: string): Promise<JobLabels> {
  const { id, plan } = await findEvaluation(store, idOrPrefix)
  return { id, labels: await countLabels(store, id), missing_results: await countMissingResults(store, plan) }
}

export async function browseAnnotations(
  store: Store,
  jobId: string,
  { offset, limit }: PageRequest,
): Promise<BrowsedAnnotations> {
  const { id, ...counts } = await getJobLabels(store, jobId)
  const isNote = and(eq(annotations.job_id, id), eq(annotations.kind, 'note'), IS_IN_FORCE)
  const newest = max(annotations.position)
  const texts = await store.db
    .select({
      position: newest,
      by: sql<string[]>`array_agg(distinct ${annotations.author})`,
      trial_count: countDistinct(annotations.trial_id),
    })
    .from(annotations)
    .where(isNote)
    .groupBy(annotations.text)
    .orderBy(desc(newest))
    .offset(offset)
    .limit(limit)
  const byPosition = new Map(texts.map(({ position, ...rest }) => [position!, rest]))
  const rows = await store.db
    .select({
      position: annotations.position,
      note: annotations.annotation,
      trial: { id: trials.id, task: trials.task, agent: trials.agent },
    })
    .from(annotations)
    .innerJoin(trials, eq(trials.id, annotations.trial_id))
    .where(and(eq(annotations.job_id, id), inArray(annotations.position, [...byPosition.keys()])))
    .orderBy(desc(annotations.position))
  const items = rows.map(({ position, note: { text, sequence = null, execution_id = null }, trial }) => ({
    text,
    ...byPosition.get(position)!,
    trial,
    sequence,
    execution_id,
  }))
  const [all] = await store.db
    .select({ total: countDistinct(annotations.text) })
    .from(annotations)
    .where(isNote)
  return { ...counts, items, total: all!.total }
}
