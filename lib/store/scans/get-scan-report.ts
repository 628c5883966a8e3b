import { and, eq } from 'drizzle-orm'
import { annotations } from '@/db/schema'
import { spellAsKnown } from '@/lib/domain/annotations/text'
import { TrialbookError } from '@/lib/domain/errors'
import { requireScan } from '@/lib/domain/job/plan'
import { type ScanTerms, SIMULATED_SCANNER } from '@/lib/domain/scan/scan'
import { wholeSpend } from '@/lib/results/job-totals'
import { countFindings, type ScanReport } from '@/lib/results/scan-report'
import { isLabelNamed } from '../annotations/conditions'
import { countLabels } from '../annotations/count-labels'
import { findNameInJob, loadLabelNames } from '../annotations/label-names'
import { summarizeJob } from '../jobs/get-job'
import { cachedForJob } from '../jobs/job-cache'
import { findEvaluation, findJob, findJobOrNull, findScans, type JobRow } from '../jobs/job-row'
import type { Store } from '../store'
import { loadScanOutputs } from './scan-source'

async function countOwnLabels(store: Store, scanId: string, jobId: string): Promise<ScanReport['labels']> {
  const own = await countLabels(store, jobId, eq(annotations.scan_id, scanId))
  const all = own.length > 0 ? await countLabels(store, jobId) : []
  const inJob = new Map(all.map(({ name, count }) => [name, count]))
  return own.map((label) => ({ ...label, in_job: inJob.get(label.name) ?? 0 }))
}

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
  const labels = scanned ? await countOwnLabels(store, id, scanned.id) : []
  const nameNow = async (name: string): Promise<string> =>
    !scanned || labels.some((label) => label.name === name)
      ? name
      : findNameInJob(store.db, { job_id: scanned.id, scan_id: id }, name)
  const { ask } = terms
  const kinds = findings.kinds && {
    ...findings.kinds,
    kinds: await Promise.all(
      findings.kinds.kinds.map(async (kind) => ({ ...kind, name: await nameNow(kind.name) })),
    ),
  }
  return {
    id,
    ...terms,
    ask: ask && { ...ask, label: await nameNow(ask.label) },
    simulated: terms.model === SIMULATED_SCANNER,
    created_at,
    state: interrupted ? 'interrupted' : (ending ?? 'running'),
    ending_reason,
    ending_cause,
    hold_up,
    ...findings,
    kinds,
    labels,
    usage: wholeSpend(totals.spend),
  }
}

export async function getScanReport(store: Store, idOrPrefix: string): Promise<ScanReport> {
  return reportScan(store, await findJob(store, idOrPrefix))
}

/** Those that give labels, newest first. */
export async function listScans(store: Store, jobId: string): Promise<ScanReport[]> {
  const reports: ScanReport[] = []
  for (const row of await findScans(store, (await findEvaluation(store, jobId)).id))
    if (!row.plan.scan?.pairs) reports.push(await reportScan(store, row))
  return reports
}

/**
 * Gives the question with its label as the Job spells it, and refuses a label that is taken. One label for two questions
 * would give a count that answers neither, and so would made-up answers among real ones.
 */
export async function checkAsk(
  store: Store,
  jobId: string,
  { ask: typed, model }: Pick<ScanTerms, 'ask' | 'model'>,
): Promise<ScanTerms['ask']> {
  if (!typed) return null
  const ask = { ...typed, label: spellAsKnown(typed.label, await loadLabelNames(store, jobId)) }
  for (const { id, plan } of await findScans(store, jobId)) {
    const earlier = requireScan(plan)
    const isSameQuestion = earlier.ask?.question === ask.question
    if (isSameQuestion && (model !== SIMULATED_SCANNER || earlier.model === model)) continue
    const given = await countLabels(store, jobId, and(eq(annotations.scan_id, id), isLabelNamed(ask.label)))
    if (given.length === 0) continue
    const meaning = earlier.ask ? `the question "${earlier.ask.question}"` : 'a kind of failure'
    const use = isSameQuestion ? `holds the answers of ${earlier.model}` : `stands for ${meaning}`
    const advice = 'Choose another name, or remove that label first.'
    throw new TrialbookError('conflict', `In this Job the label "${ask.label}" already ${use}. ${advice}`)
  }
  return ask
}
