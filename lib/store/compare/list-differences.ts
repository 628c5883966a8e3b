import { TrialbookError } from '@/lib/domain/errors'
import { rangeOfTrials } from '@/lib/results/agent-result'
import { groupByBenchmark } from '@/lib/results/compare/benchmarks'
import type { ComparisonQuery } from '@/lib/results/compare/comparison'
import {
  type DifferenceFilter,
  differencesOf,
  filterDifferences,
  rangeOfDifferences,
  type TaskSide,
  tasksOfOne,
  type TrialPair,
} from '@/lib/results/compare/differences'
import { findBaseline, pairSides } from '@/lib/results/compare/pairing'
import { type Side, sidesOf } from '@/lib/results/compare/side'
import type { Interval } from '@/lib/stats/interval'
import { findJob, isJobInterrupted } from '../jobs/job-row'
import { type AttemptMark, MAX_MARKS } from '../jobs/list-task-rows'
import type { Page, PageRequest } from '../page'
import type { Store } from '../store'
import { loadJobsToCompare } from './load-jobs'

interface DifferenceQuery extends ComparisonQuery {
  /** The candidate's key, `JOB_ID/AGENT`. */
  pair: string
  show: DifferenceFilter
}

export interface MarkedSide {
  mean: number
  /** The first of its attempts. */
  marks: AttemptMark[]
  attempts: number
  interrupted: boolean
}

interface DifferenceRow {
  task: string
  candidate: MarkedSide
  baseline: MarkedSide | null
  delta: number
  trials: TrialPair | null
}

export interface Differences extends Page<DifferenceRow> {
  pair: string
  /** An Agent that shares no Task with a baseline has only its inconsistent attempts to show. */
  show: DifferenceFilter
  counts: Record<DifferenceFilter, number>
  score_range: Interval
}

async function markerOf(store: Store, { job }: Side): Promise<(side: TaskSide) => MarkedSide> {
  const interrupted = isJobInterrupted(await findJob(store, job.id))
  return ({ mean, attempts }) => ({
    mean,
    marks: attempts.slice(0, MAX_MARKS).map(toAttemptMark),
    attempts: attempts.length,
    interrupted,
  })
}

function toAttemptMark(trial: AttemptMark): AttemptMark {
  const { id, agent, task, attempt, status, verdict, outcome, score } = trial
  const { error_code, stop_reason, executions, reason } = trial
  return {
    id,
    agent,
    task,
    attempt,
    status,
    verdict,
    outcome,
    score,
    error_code,
    stop_reason,
    executions,
    reason,
  }
}

/** A page of the Tasks behind one pair of the comparison that the same Jobs and query give. */
export async function listDifferences(
  store: Store,
  jobIds: readonly string[],
  query: DifferenceQuery,
  { offset, limit }: PageRequest,
): Promise<Differences> {
  const jobs = await loadJobsToCompare(store, jobIds, query)
  const matching = query.match ?? 'pin'
  const isWanted = ({ key }: Side): boolean => key === query.pair
  const groups = groupByBenchmark(jobs, matching).map(sidesOf)
  const sides = groups.find((group) => group.some(isWanted)) ?? []
  const side = sides.find(isWanted)
  if (!side) throw new TrialbookError('not_found', `These Jobs have no Agent "${query.pair}".`)

  const range = rangeOfTrials(sides.flatMap(({ trials }) => trials))
  const pairings = pairSides(sides, findBaseline(jobs, query.baseline ?? null))
  const pairing = pairings.find(({ candidate }) => candidate === side)
  const paired = pairing ? differencesOf(pairing, matching, range) : []
  const rows = filterDifferences(paired.length > 0 ? paired : tasksOfOne(side, range))
  const show = paired.length > 0 ? query.show : 'inconsistent'
  const markOurs = await markerOf(store, side)
  const markTheirs = await markerOf(store, pairing?.baseline ?? side)
  return {
    pair: side.key,
    show,
    score_range: rangeOfDifferences(rows.all),
    counts: {
      all: rows.all.length,
      regressions: rows.regressions.length,
      improvements: rows.improvements.length,
      inconsistent: rows.inconsistent.length,
    },
    total: rows[show].length,
    items: rows[show].slice(offset, offset + limit).map((row) => ({
      task: row.task,
      candidate: markOurs(row.candidate),
      baseline: row.baseline && markTheirs(row.baseline),
      delta: row.delta,
      trials: show === 'inconsistent' ? row.inconsistency : row.contrast,
    })),
  }
}
