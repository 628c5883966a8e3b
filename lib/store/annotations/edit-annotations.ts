import { and, eq, or } from 'drizzle-orm'
import { annotations, trials } from '@/db/schema'
import type { NewAnnotation } from '@/lib/domain/annotations/annotation'
import { type AnnotationEdit, annotationEditSchema } from '@/lib/domain/annotations/edit'
import { TrialbookError } from '@/lib/domain/errors'
import type { TrialFilter } from '@/lib/domain/trial/filter'
import type { EditedJob, EditedTrial } from '@/lib/results/schemas/annotations'
import { batchesOf } from '@/lib/values/iterables'
import { findEvaluation } from '../jobs/job-row'
import { isAmongIds } from '../search'
import type { Store } from '../store'
import { searchTrials } from '../trials/search-trials'
import { findTrial } from '../trials/trial-row'
import { addAnnotations, changeAnnotations } from './annotate'
import { isLabelNamed } from './conditions'
import { countLabels } from './count-labels'
import { loadAnnotations } from './read-annotations'

const TRIALS_AT_ONCE = 1_000

function checkEdit(given: AnnotationEdit): AnnotationEdit {
  const { data: edit, error } = annotationEditSchema.safeParse(given)
  if (error) throw new TrialbookError('invalid_input', error.issues[0]!.message)
  const hasOther = edit.action === 'add' ? edit.note : edit.action === 'remove' && edit.ids?.length
  if (edit.labels?.length || hasOther) return edit
  throw new TrialbookError('invalid_input', `Give a label${edit.action === 'add' ? ' or a note' : ''}.`)
}

/** Gives the number of Trials that changed. */
function applyEdit(
  store: Store,
  jobId: string,
  trialIds: string[],
  edit: AnnotationEdit,
  by: string,
): Promise<number> {
  const { labels = [] } = edit
  if (edit.action === 'add') {
    const { note, sequence, execution_id } = edit
    const texts = [
      ...labels.map((text) => ({ kind: 'label' as const, text })),
      ...(note ? [{ kind: 'note' as const, text: note }] : []),
    ]
    const common = {
      author: { kind: 'person' as const, name: by },
      ...(sequence && { sequence, execution_id }),
    }
    const drafts = trialIds.flatMap((trial_id) =>
      texts.map((each): NewAnnotation => ({ trial_id, ...each, ...common })),
    )
    return addAnnotations(store, jobId, drafts)
  }
  const isNamed = or(
    ...labels.map(isLabelNamed),
    edit.action === 'remove' ? isAmongIds(annotations.id, edit.ids ?? []) : undefined,
  )
  const isCheck = edit.action === 'confirm' || edit.action === 'reject'
  return changeAnnotations(
    store,
    jobId,
    and(
      isAmongIds(annotations.trial_id, trialIds),
      isNamed,
      isCheck ? eq(annotations.author_kind, 'model') : undefined,
    ),
    edit.action === 'rename' ? { action: 'rename', name: edit.to, by } : { action: edit.action, by },
  )
}

export async function editTrialAnnotations(
  store: Store,
  idOrPrefix: string,
  edit: AnnotationEdit,
  by: string,
): Promise<EditedTrial> {
  const { id, job_id } = await findTrial(store, idOrPrefix)
  const changed = (await applyEdit(store, job_id, [id], checkEdit(edit), by)) > 0
  return { id, changed, ...(await loadAnnotations(store, [id])).get(id)! }
}

/** Changes all the Trials that match, or none. */
export async function editJobAnnotations(
  store: Store,
  idOrPrefix: string,
  { filter, edit: given }: { filter: TrialFilter; edit: AnnotationEdit },
  by: string,
): Promise<EditedJob> {
  const edit = checkEdit(given)
  const { id } = await findEvaluation(store, idOrPrefix)
  const search = await searchTrials(store, id, filter)
  const rows = await store.db
    .select({ id: trials.id })
    .from(trials)
    .where(search.matching())
    .orderBy(trials.position)
  let changed = 0
  await store.db.transaction(async (db) => {
    for (const batch of batchesOf(rows, TRIALS_AT_ONCE))
      changed += await applyEdit(
        { ...store, db },
        id,
        batch.map((row) => row.id),
        edit,
        by,
      )
  })
  return { id, matched: rows.length, changed, labels: await countLabels(store, id) }
}
