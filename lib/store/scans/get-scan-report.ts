import { eq } from 'drizzle-orm'
import { annotations } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { requireScan } from '@/lib/domain/job/plan'
import { type ScanTerms, SIMULATED_SCANNER } from '@/lib/domain/scan/scan'
import { wholeSpend } from '@/lib/results/job-totals'
import { countFindings, type ScanReport } from '@/lib/results/scan-report'
import { countLabels } from '../annotations/count-labels'
import { summarizeJob } from '../jobs/get-job'
import { cachedForJob } from '../jobs/job-cache'
import { findJob, findJobOrNull, findScans, type JobRow } from '../jobs/job-row'
import type { Store } from '../store'
import { loadScanOutputs } from './scan-source'

async function reportScan(store: Store, row: JobRow): Promise<ScanReport> {
  const { id, created_at, ending, plan } = row
  const terms = requireScan(plan)
  const { interrupted, ending_reason, ending_cause, hold_up, revision, totals } = await summarizeJob(
    store,
    row,
  )
  // A large scan's revision moves only as often as its totals are counted.
  const findings = await cachedForJob(store, row, {
    name: 'scan findings',
    version: revision,
    make: async () => countFindings(terms, await loadScanOutputs(store, id)),
  })
  const scanned = await findJobOrNull(store, terms.job_id)
  return {
    id,
    ...terms,
    simulated: terms.model === SIMULATED_SCANNER,
    created_at,
    state: interrupted ? 'interrupted' : (ending ?? 'running'),
    ending_reason,
    ending_cause,
    hold_up,
    ...findings,
    labels: scanned ? await countLabels(store, scanned.id, eq(annotations.scan_id, id)) : [],
    usage: wholeSpend(totals.spend),
  }
}

export async function getScanReport(store: Store, idOrPrefix: string): Promise<ScanReport> {
  return reportScan(store, await findJob(store, idOrPrefix))
}

/** Newest first. */
export async function listScans(store: Store, jobId: string): Promise<ScanReport[]> {
  const reports: ScanReport[] = []
  for (const row of await findScans(store, (await findJob(store, jobId)).id))
    reports.push(await reportScan(store, row))
  return reports
}

/** One label for two questions would give a count that answers neither. */
export async function refuseTakenLabel(store: Store, jobId: string, ask: ScanTerms['ask']): Promise<void> {
  if (!ask) return
  for (const { id, plan } of await findScans(store, jobId)) {
    const earlier = plan.scan?.ask
    if (earlier?.label !== ask.label || earlier.question === ask.question) continue
    const given = await countLabels(store, jobId, eq(annotations.scan_id, id))
    if (!given.some(({ name, count }) => name === ask.label && count > 0)) continue
    const problem = `In this Job the label "${ask.label}" already stands for "${earlier.question}"`
    throw new TrialbookError('conflict', `${problem}. Choose another name, or remove that label first.`)
  }
}
