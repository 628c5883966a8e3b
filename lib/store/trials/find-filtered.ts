import { eq } from 'drizzle-orm'
import { trials } from '@/db/schema'
import { partsInUse, type TrialFilter } from '@/lib/domain/trial/filter'
import type { Filtered, JobReport } from '@/lib/results/schemas/job'
import type { Store } from '../store'
import { searchTrials } from './search-trials'

/** The Trials that a filter leaves, with what a result must say of it. Null for a filter that narrows nothing. */
export async function findFiltered(
  store: Store,
  jobId: string,
  filter: TrialFilter,
): Promise<{ ids: Set<string>; filtered: Filtered } | null> {
  const parts = partsInUse(filter)
  if (parts.length === 0) return null
  const search = await searchTrials(store, jobId, filter)
  const rows = await store.db.select({ id: trials.id }).from(trials).where(search.matching())
  return {
    ids: new Set(rows.map(({ id }) => id)),
    filtered: {
      filter: Object.fromEntries(parts.map((part) => [part, filter[part]])),
      matching: rows.length,
      of: await store.db.$count(trials, eq(trials.job_id, jobId)),
    },
  }
}

/** Narrows only the list of Trials. A score of the Trials that failed, say, would be no score of the Agent. */
export async function filterJobReport(
  store: Store,
  report: JobReport,
  filter: TrialFilter,
): Promise<JobReport> {
  const found = await findFiltered(store, report.id, filter)
  if (!found) return report
  const matching = report.trials.filter(({ id }) => found.ids.has(id))
  const filtered = { ...found.filtered, matching: matching.length, of: report.trials.length }
  return { ...report, filtered, trials: matching }
}
