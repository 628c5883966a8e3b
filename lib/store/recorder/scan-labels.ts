import type { Database } from '@/db/database'
import { annotations, trials } from '@/db/schema'
import { isTrialbookError } from '@/lib/domain/errors'
import type { AnnotateStep } from '@/lib/domain/recorder'
import { findingSchema } from '@/lib/domain/scan/finding'
import { annotateWithAnswer, labelAtStake, type ScanAnswer } from '@/lib/domain/scan/labels'
import { groupBy } from '@/lib/results/group'
import { findNameInJob } from '../annotations/label-names'
import { isAmongIds } from '../search'
import { type LockedJob, lockJob } from './locked-job'
import type { StagedStep } from './staged-step'

/**
 * The labels that a scan's steps give or take off, and the scanned Job under its lock. They are stored in the transaction
 * of the scan's result, so no crash can keep one without the other. Null where there are none, or the Job is not here.
 */
export async function findScanLabels(
  tx: Database,
  { id: scan_id, project_id, plan: { scan } }: LockedJob,
  steps: readonly StagedStep[],
): Promise<{ scanned: LockedJob; step: AnnotateStep } | null> {
  if (!scan) return null
  const answers = steps.flatMap((step): ScanAnswer | [] => {
    if (step.type !== 'finish_execution') return []
    const finding = findingSchema.safeParse(step.result.output).data
    const at = step.receipt.completed_at
    return finding && at && (finding.label || scan.ask) ? { ...scan, scan_id, finding, at } : []
  })
  if (answers.length === 0) return null
  const scanned = await lockJob(tx, project_id, scan.job_id).catch((error) => {
    if (!isTrialbookError(error, 'not_found')) throw error
  })
  if (!scanned) return null
  const ids = new Set(answers.map(({ finding }) => finding.trial_id))
  const rows = await tx
    .select({ id: trials.id, job_id: trials.job_id })
    .from(trials)
    .where(isAmongIds(trials.id, ids))
  const here = new Set(rows.flatMap((row) => (row.job_id === scanned.id ? row.id : [])))
  const stored = await tx
    .select({ annotation: annotations.annotation })
    .from(annotations)
    .where(isAmongIds(annotations.trial_id, ids))
  const present = groupBy(
    stored.map(({ annotation }) => annotation),
    ({ trial_id }) => trial_id,
  )
  const names = new Map<string, string>()
  for (const name of new Set(answers.flatMap((answer) => labelAtStake(answer) ?? [])))
    names.set(name, await findNameInJob(tx, { job_id: scanned.id, scan_id }, name))
  const changed = answers
    .filter(({ finding }) => here.has(finding.trial_id))
    .flatMap((answer) => annotateWithAnswer(answer, present.get(answer.finding.trial_id) ?? [], names))
  return changed.length > 0 ? { scanned, step: { type: 'annotate', annotations: changed } } : null
}
