import { sql } from 'drizzle-orm'
import { trials } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { readForm } from '@/lib/domain/form'
import { type JobPlan, requireScan } from '@/lib/domain/job/plan'
import {
  describeUnpaired,
  type PreferenceTerms,
  preferenceTermsSchema,
} from '@/lib/domain/reviews/preference-request'
import { scannedJobIds } from '@/lib/domain/scan/scan'
import type { PairScanSelection } from '@/lib/domain/scan/scan-source'
import { judgePreferences } from '@/lib/results/compare/preferences'
import { sideKey, sidesOf } from '@/lib/results/compare/side'
import type { Preference } from '@/lib/results/schemas/preferences'
import { loadJobsToCompare } from '../compare/load-jobs'
import { loadScannedTrial } from '../scans/scan-source'
import { isAmongIds } from '../search'
import type { Store } from '../store'
import { type PairingRequest, selectPairs } from './select-pairs'

/** The pairs that a judge would be asked about. They are in the order drawn, so a scan that stops early has a sample too. */
export async function selectPairsToScan(
  store: Store,
  request: PairingRequest & PreferenceTerms,
): Promise<PairScanSelection> {
  const { question, sample } = readForm(preferenceTermsSchema, request)
  const { job, compares, pairs, shared_tasks } = await selectPairs(store, request)
  const drawn = pairs.slice(0, sample)
  const rows = await store.db
    .select({ trial_id: trials.id, execution_id: sql<number>`${trials.executions} - 1` })
    .from(trials)
    .where(
      isAmongIds(
        trials.id,
        drawn.flatMap(({ trial_id, rival_id }) => [trial_id, rival_id]),
      ),
    )
  const keys = new Map(rows.map((key) => [key.trial_id, key]))
  const terms = { ...compares, question }
  return {
    job,
    terms,
    keys: drawn.map(({ trial_id, rival_id }) => ({
      candidate: keys.get(trial_id)!,
      baseline: keys.get(rival_id)!,
    })),
    left_out: describeUnpaired({ shared_tasks, pairs: pairs.length }),
    loadTrial: (key) => loadScannedTrial(store, scannedJobIds({ job_id: job.id, pairs: terms }), key),
  }
}

/** What a scan of pairs has found so far. */
export async function getScanPreference(store: Store, scan: JobPlan): Promise<Preference> {
  const terms = requireScan(scan)
  const { job_id, pairs } = terms
  const sides = sidesOf(await loadJobsToCompare(store, scannedJobIds(terms), {}))
  const keys = pairs && [
    sideKey(job_id, pairs.candidate),
    sideKey(pairs.baseline_job_id ?? job_id, pairs.baseline),
  ]
  const [candidate, baseline] = keys?.map((key) => sides.find((side) => side.key === key)) ?? []
  const found =
    candidate &&
    baseline &&
    judgePreferences([{ candidate, baseline }], 'pin').find(({ name }) => name === scan.id)
  if (found) return found
  throw new TrialbookError('not_found', `The Trials that the scan ${scan.id} compared are no longer here.`)
}
