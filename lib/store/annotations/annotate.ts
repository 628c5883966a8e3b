import { and, eq, max, ne, type SQL } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { annotations, records, trials } from '@/db/schema'
import {
  type Annotation,
  annotationSchema,
  createAnnotation,
  type NewAnnotation,
} from '@/lib/domain/annotations/annotation'
import { applyChanges, type NewChange, withChange } from '@/lib/domain/annotations/changes'
import { TrialbookError } from '@/lib/domain/errors'
import { reviewerKey } from '@/lib/domain/reviews/reviewer'
import { countOf } from '@/lib/values/format'
import { lockJob } from '../recorder/locked-job'
import { writeUnderLock } from '../recorder/write-batch'
import { isAmongIds } from '../search'
import type { Store } from '../store'

function checked(annotation: Annotation): Annotation {
  const { data, error } = annotationSchema.safeParse(annotation)
  if (error) throw new TrialbookError('invalid_input', error.issues[0]!.message)
  return data
}

/** Decides what to record and records it under the Job's lock. Gives the number of Trials that it touched. */
function annotate(
  { db, projectId }: Store,
  jobId: string,
  decide: (tx: Database) => Promise<Annotation[]>,
): Promise<number> {
  return db.transaction(async (tx) => {
    const job = await lockJob(tx, projectId, jobId)
    const decided = await decide(tx)
    if (decided.length > 0) await writeUnderLock(tx, job, [{ type: 'annotate', annotations: decided }])
    return new Set(decided.map(({ trial_id }) => trial_id)).size
  })
}

async function loadUnremoved(tx: Database, jobId: string, condition: SQL | undefined): Promise<Annotation[]> {
  const rows = await tx
    .select({ annotation: annotations.annotation })
    .from(annotations)
    .where(and(eq(annotations.job_id, jobId), ne(annotations.state, 'removed'), condition))
  return rows.map(({ annotation }) => annotation)
}

function highestRecordOf({ sequence = 0, citations = [] }: Annotation): number {
  return Math.max(sequence, ...citations.map((each) => each.sequence))
}

/** Names the execution of each that is on a record, so that a later retry does not move it to another record. */
async function withExecutions(tx: Database, jobId: string, given: Annotation[]): Promise<Annotation[]> {
  const ids = new Set(given.filter((each) => highestRecordOf(each) > 0).map(({ trial_id }) => trial_id))
  if (ids.size === 0) return given
  const rows = await tx
    .select({ id: trials.id, job_id: trials.job_id, executions: trials.executions })
    .from(trials)
    .where(isAmongIds(trials.id, ids))
  const executionCounts = new Map(
    rows.filter((row) => row.job_id === jobId).map((row) => [row.id, row.executions]),
  )
  const episodes = await tx
    .select({ trial_id: records.trial_id, execution_id: records.execution_id, length: max(records.sequence) })
    .from(records)
    .where(isAmongIds(records.trial_id, ids))
    .groupBy(records.trial_id, records.execution_id)
  const lengths = new Map(episodes.map((each) => [`${each.trial_id} ${each.execution_id}`, each.length]))
  return given.map((annotation) => {
    const highest = highestRecordOf(annotation)
    if (highest === 0) return annotation
    const { trial_id } = annotation
    const executions = executionCounts.get(trial_id)
    if (executions === undefined)
      throw new TrialbookError('not_found', `Job ${jobId} has no Trial ${trial_id}.`)
    const { execution_id = executions - 1 } = annotation
    const count = lengths.get(`${trial_id} ${execution_id}`) ?? 0
    if (highest <= count) return { ...annotation, execution_id }
    throw new TrialbookError(
      'invalid_input',
      `Trial ${trial_id} has no record ${highest}. Its episode has ${countOf(count, 'record')}.`,
    )
  })
}

function contentOf(annotation: Annotation): string {
  const { trial_id, kind, author, execution_id, sequence, scan_id } = annotation
  const { text } = applyChanges(annotation)
  const by = [author.kind, reviewerKey(author.name), scan_id]
  return JSON.stringify([trial_id, kind, text, by, execution_id, sequence])
}

/**
 * Adds labels and notes to Trials of one Job, and gives the number of Trials that got any. One that its author has
 * already put in the same place is left out, so a repeat adds nothing.
 */
export async function addAnnotations(
  store: Store,
  jobId: string,
  drafts: readonly NewAnnotation[],
): Promise<number> {
  const now = new Date().toISOString()
  const created = drafts.map((draft) => checked(createAnnotation(draft, now)))
  const ofTrials = isAmongIds(annotations.trial_id, new Set(drafts.map(({ trial_id }) => trial_id)))
  return annotate(store, jobId, async (tx) => {
    const seen = new Set((await loadUnremoved(tx, jobId, ofTrials)).map(contentOf))
    const added: Annotation[] = []
    for (const annotation of await withExecutions(tx, jobId, created)) {
      if (!seen.has(contentOf(annotation))) added.push(annotation)
      seen.add(contentOf(annotation))
    }
    return added
  })
}

/**
 * Changes the Job's annotations that meet the condition, and gives the number of Trials on which any changed. A label
 * that a rename would make a repeat of another of them, by the same person, is removed instead.
 */
export function changeAnnotations(
  store: Store,
  jobId: string,
  condition: SQL | undefined,
  change: NewChange,
): Promise<number> {
  return annotate(store, jobId, async (tx) => {
    const found = await loadUnremoved(tx, jobId, condition)
    const seen = new Set(found.map(contentOf))
    const now = Date.now()
    return found.flatMap((annotation) => {
      const changed = withChange(annotation, change, now)
      if (!changed) return []
      const isRepeat =
        change.action === 'rename' && changed.author.kind === 'person' && seen.has(contentOf(changed))
      seen.add(contentOf(changed))
      return checked(isRepeat ? withChange(annotation, { action: 'remove', by: change.by }, now)! : changed)
    })
  })
}
