import type { TrialFilter } from '@/lib/domain/trial/filter'
import { Readable } from 'node:stream'
import { toReportHtml } from '@/lib/formats/html-report'
import type { ComparisonQuery } from '@/lib/results/compare/comparison'
import type { ReportAssets } from '@/lib/system/report-assets'
import { stringifyJson } from '@/lib/values/json'
import { describeFilter, REPORT_DATA_ID, REPORT_LIMITS, type ReportLimits } from '@/lib/viewing/html-report'
import { findCauseLabel } from '../causes/browse-causes'
import { getOverview, type OverviewWithChoices } from '../compare/get-overview'
import type { Store } from '../store'
import { examplesIn, type JobFigures, loadJobFigures, loadPairFigures, type PairFigures } from './figures'
import { byPriority, findCandidates, loadReportedTrials, type ReportedTrial } from './reported-trials'
import { loadTranscripts } from './transcripts'

export interface ReportedJob extends JobFigures {
  /** In words. Null where the report is of every Trial. */
  filter: string | null
  /** How many Trials match it. */
  matching: number
  /** As many of those as fit, in the order planned. */
  trials: ReportedTrial[]
}

/** All that a report holds but its transcripts. */
export interface HtmlReport {
  made_at: string
  limits: ReportLimits
  jobs: ReportedJob[]
  /** A Job's report compares the Job's own Agents. */
  comparison: OverviewWithChoices
  /** Null in a Job's report. */
  pairs: PairFigures[] | null
}

interface ReportOptions {
  assets: ReportAssets
  /** Who asks for the report. It holds the reviews that they may see. */
  viewer: string | null
  limits?: ReportLimits
}

/** It is whole before the first byte is sent, so a failure is an error and never half a page. */
async function openReport(
  store: Store,
  { comparison, pairs }: Pick<HtmlReport, 'comparison' | 'pairs'>,
  filter: TrialFilter,
  { assets, viewer, limits = REPORT_LIMITS }: ReportOptions,
): Promise<Readable> {
  const found = []
  for (const { id } of comparison.jobs)
    found.push({
      figures: await loadJobFigures(store, id, limits),
      candidates: await findCandidates(store, id, filter),
    })
  const examples = examplesIn(
    found.map(({ figures }) => figures),
    pairs,
  )
  const taken = byPriority(
    found.flatMap(({ candidates }) => candidates),
    examples,
  )
    .slice(0, limits.trials)
    .map(({ id }) => id)
  const takenIds = new Set(taken)

  const jobs: ReportedJob[] = []
  for (const { figures, candidates } of found) {
    const { id } = figures.job
    const ids = candidates.map(({ id }) => id).filter((id) => takenIds.has(id))
    const cause = (await findCauseLabel(store, id, filter.cause)) ?? filter.cause
    jobs.push({
      ...figures,
      filter: describeFilter({ ...filter, cause }),
      matching: candidates.length,
      trials: await loadReportedTrials(store, id, ids, filter),
    })
  }
  const report: HtmlReport = { made_at: new Date().toISOString(), limits, jobs, comparison, pairs }
  const data = await loadTranscripts(store, taken, viewer, limits)
  data.set(REPORT_DATA_ID, stringifyJson(report))
  const title = [...new Set(jobs.map(({ job }) => job.name))].join(', ')
  return Readable.from(toReportHtml({ title, data }, assets), { objectMode: false })
}

/** The figures of the whole Job, and the Trials that match the filter. */
export async function openJobReport(
  store: Store,
  jobId: string,
  filter: TrialFilter,
  options: ReportOptions,
): Promise<Readable> {
  return openReport(
    store,
    { comparison: await getOverview(store, [jobId], {}), pairs: null },
    filter,
    options,
  )
}

export async function openComparisonReport(
  store: Store,
  jobIds: string[],
  query: ComparisonQuery,
  options: ReportOptions,
): Promise<Readable> {
  const comparison = await getOverview(store, jobIds, query)
  const pairs = await loadPairFigures(store, jobIds, comparison, options.limits ?? REPORT_LIMITS)
  return openReport(store, { comparison, pairs }, { tag: query.tag }, options)
}
