import { trialValue } from '@/lib/domain/scoring/assessment'
import { rangeOfTrials } from '../agent-result'
import { simulatedJudgesOf } from '../job-totals'
import { labelJob, labelJobBriefly } from '../job-label'
import { errorsChangeOrder } from '../ranking'
import type { Preference } from '../schemas/preferences'
import { groupByBenchmark } from './benchmarks'
import { type ComparedAgent, summarizeSide } from './compared-agent'
import { judgePairs } from './pair'
import type {
  BenchmarkReport,
  ComparedJobReport,
  ComparedCauses,
  ComparisonReport,
  Pair,
} from '../schemas/comparison'
import { type Baseline, findBaseline, pairAcross, pairSides } from './pairing'
import { listUnscored } from './left-out'
import { judgePreferences } from './preferences'
import { countRegraded, type Regraded } from './same-trials'
import { matchTasks, type TaskMatching } from './shared-tasks'
import { type JobToCompare, type Side, sidesOf, trialsOn } from './side'

export const MAX_COMPARED_JOBS = 50

/** The keys are those of the page's URL and of the command's flags. */
export interface ComparisonQuery {
  /** `AGENT`, `JOB` or `JOB/AGENT`. */
  baseline?: string | null
  match?: TaskMatching | null
  tag?: string | null
  verifier?: string | null
}

/** The Jobs of one Benchmark, side by side. */
export interface BenchmarkComparison extends BenchmarkReport {
  errors_change_order: boolean
  simulated_judges: string[]
  regraded: Regraded[]
  /** Over the shared Tasks. With none, each is over its own Job's, and they must not be drawn together. */
  agents: ComparedAgent[]
  pairs: Pair[]
  preferences: Preference[]
}

export interface Comparison {
  jobs: (ComparedJobReport & { short_label: string })[]
  match: TaskMatching
  tag: string | null
  verifier: string | null
  benchmarks: BenchmarkComparison[]
  /** Pairs that span two Benchmarks, all of them `not_comparable`. */
  across: Pair[]
  corrected: ComparisonReport['corrected']
  /** Only where the Jobs' failures were read. */
  causes?: ComparedCauses
}

function compareOnBenchmark(
  sides: readonly Side[],
  baseline: Baseline,
  matching: TaskMatching,
): BenchmarkComparison {
  const jobs = [...new Set(sides.map(({ job }) => job))]
  const { keyOf, shared, leftOut, mismatched } = matchTasks(jobs, matching)
  const valuedKeys = new Set<string>()
  const compared = sides.map((side) => {
    const tasks = side.job.tasks.filter((task) => shared.size === 0 || shared.has(keyOf(task)))
    const trials = trialsOn(side, tasks)
    const valued = new Set(trials.filter((trial) => trialValue(trial) !== null).map(({ task }) => task))
    for (const task of tasks) if (valued.has(task.name)) valuedKeys.add(keyOf(task))
    return { side, trials, unvalued: tasks.filter(({ name }) => !valued.has(name)) }
  })
  const range = rangeOfTrials(compared.flatMap(({ trials }) => trials))
  const valuedTasks = shared.size > 0 ? valuedKeys.size : 0
  const agents = compared.map(({ side, trials }) => summarizeSide(side, trials, { range, valuedTasks }))
  const pairings = pairSides(sides, baseline)
  return {
    name: [...new Set(jobs.map(({ plan }) => plan.benchmark.name))].join(', '),
    job_ids: jobs.map(({ id }) => id),
    shared_tasks: shared.size,
    left_out: leftOut,
    mismatched,
    unscored: shared.size > 0 ? listUnscored(compared, keyOf) : [],
    unshared_verifiers: jobs.flatMap(({ id, unshared }) =>
      (unshared?.verifiers ?? []).map((name) => ({ name, job_id: id })),
    ),
    errors_change_order: shared.size > 0 && errorsChangeOrder(agents),
    simulated_judges: [...new Set(jobs.flatMap(({ plan }) => simulatedJudgesOf(plan)))],
    agents,
    regraded: countRegraded(pairings),
    pairs: judgePairs(pairings, matching),
    preferences: judgePreferences(pairings, matching),
  }
}

function describeJob(job: JobToCompare, among: readonly JobToCompare[]): Comparison['jobs'][number] {
  const { id, name, created_at, partial, tags = [], plan } = job
  const labels = { label: labelJob(job, among), short_label: labelJobBriefly(job, among) }
  return { id, name, created_at, partial, tags, git: plan.git ?? null, ...labels }
}

/** The Jobs come already narrowed to the query's tag and Verifier, and from `makeComparable`. */
export function compareJobs(jobs: readonly JobToCompare[], query: ComparisonQuery = {}): Comparison {
  const matching = query.match ?? 'pin'
  const baseline = findBaseline(jobs, query.baseline ?? null)
  const groups = groupByBenchmark(jobs, matching).map(sidesOf)
  return {
    jobs: jobs.map((job) => describeJob(job, jobs)),
    match: matching,
    tag: query.tag ?? null,
    verifier: query.verifier ?? null,
    benchmarks: groups.map((sides) => compareOnBenchmark(sides, baseline, matching)),
    across: judgePairs(pairAcross(groups, baseline), matching),
    corrected: query.tag
      ? []
      : jobs.flatMap(({ id, corrected = [] }) => corrected.map((each) => ({ ...each, job_id: id }))),
  }
}
