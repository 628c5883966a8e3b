import { and, desc, eq } from 'drizzle-orm'
import { annotations, trials } from '@/db/schema'
import type { JobLabels, LabelCount } from '@/lib/results/schemas/annotations'
import { oneLine } from '@/lib/values/format'
import { findEvaluation } from '../jobs/job-row'
import type { Page, PageRequest } from '../page'
import type { Store } from '../store'
import { IS_IN_FORCE } from './conditions'
import { countLabels } from './count-labels'

const LISTED_NOTE_LENGTH = 400

interface ListedNote {
  id: string
  trial: { id: string; task: string; agent: string }
  /** Only the start of a long one. */
  text: string
  by: string
  sequence: number | null
  execution_id: number | null
}

/** The page is of notes, newest first. */
export interface BrowsedAnnotations extends Page<ListedNote> {
  labels: LabelCount[]
}

export async function getJobLabels(store: Store, idOrPrefix: string): Promise<JobLabels> {
  const { id } = await findEvaluation(store, idOrPrefix)
  return { id, labels: await countLabels(store, id) }
}

export async function browseAnnotations(
  store: Store,
  jobId: string,
  { offset, limit }: PageRequest,
): Promise<BrowsedAnnotations> {
  const { id, labels } = await getJobLabels(store, jobId)
  const isNote = and(eq(annotations.job_id, id), eq(annotations.kind, 'note'), IS_IN_FORCE)
  const rows = await store.db
    .select({
      note: annotations.annotation,
      trial: { id: trials.id, task: trials.task, agent: trials.agent },
    })
    .from(annotations)
    .innerJoin(trials, eq(trials.id, annotations.trial_id))
    .where(isNote)
    .orderBy(desc(annotations.position))
    .offset(offset)
    .limit(limit)
  const items = rows.map(({ note, trial }) => ({
    id: note.id,
    trial,
    text: oneLine(note.text, LISTED_NOTE_LENGTH),
    by: note.author.name,
    sequence: note.sequence ?? null,
    execution_id: note.execution_id ?? null,
  }))
  return { labels, items, total: await store.db.$count(annotations, isNote) }
}
