import type { Habit } from '@/lib/results/causes/cause'
import { latestPairs } from '@/lib/results/compare/headline'
import { candidateKey } from '@/lib/results/compare/pair'
import type { ReviewResults } from '@/lib/results/schemas/reviews'
import type { ReportLimits } from '@/lib/viewing/html-report'
import type { VerifierMeans } from '@/lib/results/verifier-means'
import type { TagScore } from '@/lib/results/tag-scores'
import { getReviewResults } from '../agreement/get-review-results'
import { browseAnnotations, type BrowsedAnnotations } from '../annotations/browse-annotations'
import { browseCauses, type BrowsedCauses, getMainCauses } from '../causes/browse-causes'
import { getHabits } from '../causes/get-habits'
import { listCauseChanges } from '../causes/list-cause-changes'
import type { OverviewWithChoices } from '../compare/get-overview'
import { type Differences, listDifferences } from '../compare/list-differences'
import { getJob, type JobSummary } from '../jobs/get-job'
import { getJobOverview, type JobOverview } from '../jobs/get-job-overview'
import { getTagScores } from '../jobs/get-tag-scores'
import { getVerifierMeans } from '../jobs/get-verifier-means'
import type { Store } from '../store'

/** Always of the whole Job, as on its page. */
export interface JobFigures {
  job: JobSummary
  overview: JobOverview
  tag_scores: TagScore[]
  main_causes: Awaited<ReturnType<typeof getMainCauses>>
  causes: BrowsedCauses & { habits: Habit[] }
  annotations: BrowsedAnnotations
  means: VerifierMeans[]
  audits: Pick<ReviewResults, 'name' | 'is_audit' | 'rubric' | 'agents'>[]
}

export interface PairFigures {
  differences: Differences
  causes: Awaited<ReturnType<typeof listCauseChanges>>
}

export async function loadJobFigures(store: Store, jobId: string, limits: ReportLimits): Promise<JobFigures> {
  return {
    job: await getJob(store, jobId),
    overview: await getJobOverview(store, jobId),
    tag_scores: await getTagScores(store, jobId),
    main_causes: await getMainCauses(store, jobId),
    causes: {
      ...(await browseCauses(store, jobId, { offset: 0, limit: limits.causes })),
      habits: await getHabits(store, jobId),
    },
    annotations: await browseAnnotations(store, jobId, { offset: 0, limit: limits.notes }),
    means: await getVerifierMeans(store, jobId),
    audits: (await getReviewResults(store, jobId)).flatMap(({ name, is_audit, rubric, agents, compares }) =>
      is_audit && !compares ? { name, is_audit, rubric, agents } : [],
    ),
  }
}

/** For each Agent's latest pair on each Benchmark. */
export async function loadPairFigures(
  store: Store,
  jobIds: string[],
  { benchmarks, query }: OverviewWithChoices,
  limits: ReportLimits,
): Promise<PairFigures[]> {
  const pairs = benchmarks.flatMap(({ pairs }) =>
    latestPairs(pairs.filter(({ shared_tasks }) => shared_tasks > 0)),
  )
  const figures: PairFigures[] = []
  for (const pair of pairs.slice(0, limits.pairs)) {
    const asked = { ...query, pair: candidateKey(pair) }
    const first = { offset: 0, limit: limits.differences }
    figures.push({
      differences: await listDifferences(store, jobIds, { ...asked, show: 'different' }, first),
      causes: await listCauseChanges(store, jobIds, asked),
    })
  }
  return figures
}

function examplesOfPair({ differences, causes }: PairFigures): string[] {
  const sides = causes.items.flatMap(({ baseline, candidate }) => [baseline, candidate])
  return [
    ...differences.items.flatMap(({ trials }) => Object.values<string>({ ...trials })),
    ...sides.flatMap(({ trial_id }) => trial_id ?? []),
  ]
}

function examplesOfCauses({ causes }: JobFigures): string[] {
  return causes.items.flatMap(({ examples }) => examples.map(({ trial_id }) => trial_id))
}

/** The Trials that the report's first page points to, and those that people wrote notes on. */
export function examplesIn(jobs: JobFigures[], pairs: PairFigures[] | null): Set<string> {
  const noted = jobs.flatMap(({ annotations }) => annotations.items.map(({ trial }) => trial.id))
  return new Set([...noted, ...(pairs?.flatMap(examplesOfPair) ?? jobs.flatMap(examplesOfCauses))])
}
