import type { Annotation } from '@/lib/domain/annotations/annotation'
import { applyChanges } from '@/lib/domain/annotations/changes'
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
