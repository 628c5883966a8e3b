import type { Database } from '@/db/database'
import { trials } from '@/db/schema'
import { type Annotation, annotationSchema, createAnnotation } from '@/lib/domain/annotations/annotation'
import { isTrialbookError } from '@/lib/domain/errors'
import type { AnnotateStep, FinishExecutionStep } from '@/lib/domain/recorder'
import { findingSchema } from '@/lib/domain/scan/finding'
import { type ScanTerms, SIMULATED_SCANNER } from '@/lib/domain/scan/scan'
import { isAmongIds } from '../search'
import { type LockedJob, lockJob } from './locked-job'
import type { StagedStep } from './staged-step'

/** The same execution always gives the same label, so recording it again undoes nothing that a person did. */
function labelOf(scan_id: string, { model }: ScanTerms, step: FinishExecutionStep): Annotation | [] {
  const finding = findingSchema.safeParse(step.result.output).data
  if (!finding?.label) return []
  const { trial_id, execution_id, label: text, explanation, citations } = finding
  const outside = citations.flatMap(({ sequence, quote }) =>
    sequence === null ? `Quoted from the final answer or its scoring: “${quote}”` : [],
  )
  const label = createAnnotation(
    {
      kind: 'label',
      trial_id,
      execution_id,
      text,
      author: { kind: 'model', name: model, ...(model === SIMULATED_SCANNER && { simulated: true }) },
      reason: [explanation, ...outside].join('\n'),
      citations: citations.flatMap(({ sequence, quote }) => (sequence === null ? [] : { sequence, quote })),
      scan_id,
    },
    step.receipt.completed_at,
  )
  return annotationSchema.safeParse(label).data ?? []
}

/**
 * The labels that a scan's steps give, and the scanned Job under its lock. They are stored in the transaction of the
 * scan's result, so no crash can keep one without the other. Null where there are none, or their Trials are not here.
 */
export async function findScanLabels(
  tx: Database,
  { id, project_id, plan: { scan } }: LockedJob,
  steps: readonly StagedStep[],
): Promise<{ scanned: LockedJob; step: AnnotateStep } | null> {
  if (!scan) return null
  const labels = steps.flatMap((step) => (step.type === 'finish_execution' ? labelOf(id, scan, step) : []))
  if (labels.length === 0) return null
  const scanned = await lockJob(tx, project_id, scan.job_id).catch((error) => {
    if (!isTrialbookError(error, 'not_found')) throw error
  })
  if (!scanned) return null
  const rows = await tx
    .select({ id: trials.id, job_id: trials.job_id })
    .from(trials)
    .where(isAmongIds(trials.id, new Set(labels.map(({ trial_id }) => trial_id))))
  const here = new Set(rows.flatMap((row) => (row.job_id === scanned.id ? row.id : [])))
  const annotations = labels.filter(({ trial_id }) => here.has(trial_id))
  return { scanned, step: { type: 'annotate', annotations } }
}
