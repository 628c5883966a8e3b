import type { Annotation } from '@/lib/domain/annotations/annotation'
import { applyChanges } from '@/lib/domain/annotations/changes'
import { groupBy } from './group'
import type { TrialAnnotations } from './schemas/annotations'

/** One Trial's annotations as they now stand. */
export function reportAnnotations(annotations: readonly Annotation[]): TrialAnnotations {
  const report: TrialAnnotations = { labels: [], rejected_labels: [], notes: [] }
  for (const annotation of annotations) {
    const { id, author, sequence = null, execution_id = null, created_at, changes } = annotation
    const { text, state } = applyChanges(annotation)
    if (state === 'removed') continue
    const common = { by: author.name, by_kind: author.kind, sequence, execution_id, created_at, id }
    if (annotation.kind === 'note') {
      report.notes.push({ text, ...common })
      continue
    }
    const { reason, citations, scan_id } = annotation
    const check = changes.findLast(({ action }) => action === 'confirm' || action === 'reject')
    report[state === 'rejected' ? 'rejected_labels' : 'labels'].push({
      name: text,
      ...common,
      ...(author.simulated && { simulated: true }),
      ...(reason && { reason }),
      ...(citations && { citations }),
      ...(scan_id && { scan_id }),
      ...(check && { checked_by: check.by }),
    })
  }
  return report
}

export interface AnnotationSummary {
  /** Each name once. It is `model_labelled` where only a model gave it. */
  labels: { name: string; model_labelled: boolean; simulated: boolean }[]
  note_count: number
}

/** As much as a row in a list of Trials shows. */
export function summarizeAnnotations({ labels, notes }: TrialAnnotations): AnnotationSummary {
  return {
    labels: Array.from(
      groupBy(labels, ({ name }) => name),
      ([name, given]) => ({
        name,
        model_labelled: given.every(({ by_kind }) => by_kind === 'model'),
        simulated: given.every(({ simulated }) => simulated),
      }),
    ),
    note_count: notes.length,
  }
}
