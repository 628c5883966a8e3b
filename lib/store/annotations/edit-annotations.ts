import { and, eq, or } from 'drizzle-orm'
import { annotations, trials } from '@/db/schema'
import type { NewAnnotation } from '@/lib/domain/annotations/annotation'
import { type AnnotationEdit, annotationEditSchema } from '@/lib/domain/annotations/edit'
import { spellAsKnown } from '@/lib/domain/annotations/text'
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
import { getJobLabels } from './browse-annotations'
import { isLabelNamed } from './conditions'
import { loadLabelNames } from './label-names'
import { loadAnnotations } from './read-annotations'

const TRIALS_AT_ONCE = 1_000

function checkEdit(given: AnnotationEdit): AnnotationEdit {
  const { data: edit, error } = annotationEditSchema.safeParse(given)
  if (error) throw new TrialbookError('invalid_input', error.issues[0]!.message)
  const hasOther = ('note' in edit && edit.note) || ('ids' in edit && edit.ids?.length)
  if (edit.labels?.length || hasOther) return edit
  const takesNote = edit.action === 'add' || edit.action === 'remove'
  throw new TrialbookError('invalid_input', `Give a label${takesNote ? ' or a note' : ''}.`)
}

/** Otherwise "Loop" and "loop" would split one count in two. A rename can still change a label's own letter case. */
async function withKnownNames(store: Store, jobId: string, edit: AnnotationEdit): Promise<AnnotationEdit> {
  const known = await loadLabelNames(store, jobId)
  const labels: string[] = []
  for (const name of edit.labels ?? []) labels.push(spellAsKnown(name, [...known, ...labels]))
  if (edit.action !== 'rename') return { ...edit, labels }
  const others = known.filter((name) => !labels.includes(name))
  return { ...edit, labels, to: spellAsKnown(edit.to, others) }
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
    edit.action === 'rename' ? isLabelNamed(edit.to) : undefined,
    edit.action === 'remove' ? isAmongIds(annotations.id, edit.ids ?? []) : undefined,
    edit.action === 'remove' && edit.note
      ? and(eq(annotations.kind, 'note'), eq(annotations.text, edit.note))
      : undefined,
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
  const spelled = await withKnownNames(store, job_id, checkEdit(edit))
  const changed = (await applyEdit(store, job_id, [id], spelled, by)) > 0
  return { id, changed, ...(await loadAnnotations(store, [id])).get(id)! }
}

/** Changes all the Trials that match, or none. */
export async function editJobAnnotations(
  store: Store,
  idOrPrefix: string,
  { filter, edit: given }: { filter: TrialFilter; edit: AnnotationEdit },
  by: string,
): Promise<EditedJob> {
  const { id } = await findEvaluation(store, idOrPrefix)
  const edit = await withKnownNames(store, id, checkEdit(given))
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
  return { ...(await getJobLabels(store, id)), matched: rows.length, changed }
}
