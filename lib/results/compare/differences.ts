import { trialValue } from '@/lib/domain/scoring/assessment'
import type { Interval } from '@/lib/stats/interval'
import { signOfDifference } from '@/lib/stats/paired'
import { rangeOfTrials, taskMeans } from '../agent-result'
import { groupBy } from '../group'
import { type PairedTask, pairTasks } from './paired-tasks'
import type { Pairing } from './pairing'
import { compareNames, type TaskMatching } from './shared-tasks'
import type { Side } from './side'
import type { ComparedTrial } from '../schemas/comparison'

export const DIFFERENCE_FILTERS = ['different', 'regressions', 'improvements', 'inconsistent', 'all'] as const
export type DifferenceFilter = (typeof DIFFERENCE_FILTERS)[number]

export interface TaskSide {
  mean: number
  attempts: ComparedTrial[]
}

/** The ids of two Trials to read side by side. */
export interface TrialPair {
  left: string
  right: string
}

export interface TaskDifference {
  task: string
  candidate: TaskSide
  /** Null for an Agent without a baseline. */
  baseline: TaskSide | null
  /** The candidate's mean less the baseline's, and exactly 0 for a tie. */
  delta: number
  /** The baseline's attempt and the candidate's that lie furthest apart, in the direction of the difference. */
  contrast: TrialPair | null
  /** A good attempt and a poor one by the same Agent. Null where each Agent's attempts agree. */
  inconsistency: TrialPair | null
}

interface Valued {
  trial: ComparedTrial
  value: number
}

/** The first of the best attempts and the first of the worst. A side with a mean has at least one value. */
function extremesOf({ attempts }: TaskSide): { best: Valued; worst: Valued } {
  const valued = attempts.flatMap((trial) => {
    const value = trialValue(trial)
    return value === null ? [] : [{ trial, value }]
  })
  return {
    best: valued.reduce((best, next) => (next.value > best.value ? next : best)),
    worst: valued.reduce((worst, next) => (next.value < worst.value ? next : worst)),
  }
}

function contrastOf(baseline: TaskSide, candidate: TaskSide, delta: number): TrialPair {
  const [theirs, ours] = [extremesOf(baseline), extremesOf(candidate)]
  const direction = delta || ours.best.value - theirs.worst.value - (theirs.best.value - ours.worst.value)
  const [left, right] = direction > 0 ? [theirs.worst, ours.best] : [theirs.best, ours.worst]
  return { left: left.trial.id, right: right.trial.id }
}

/** One attempt passed and another failed or, where nothing passes or fails, their scores differ. */
function inconsistencyOf(side: TaskSide, range: Interval): TrialPair | null {
  const counted = side.attempts.filter((trial) => trialValue(trial) !== null)
  const passed = counted.find(({ verdict }) => verdict === 'passed')
  const failed = counted.find(({ verdict, outcome }) => verdict === 'failed' || outcome === 'agent_failure')
  if (passed && failed) return { left: passed.id, right: failed.id }
  if (!counted.some(({ verdict }) => verdict === 'measured')) return null
  const { best, worst } = extremesOf(side)
  const isSpread = signOfDifference(best.value - worst.value, range) > 0
  return isSpread ? { left: best.trial.id, right: worst.trial.id } : null
}

function attemptsByTask({ trials }: Side): Map<string, ComparedTrial[]> {
  return groupBy(
    trials.toSorted((a, b) => a.attempt - b.attempt),
    ({ task }) => task,
  )
}

/** Of the Tasks in the list, as a pair's own is. */
export function rangeOfDifferences(
  rows: readonly Pick<TaskDifference, 'candidate' | 'baseline'>[],
): Interval {
  return rangeOfTrials(
    rows.flatMap(({ candidate, baseline }) => candidate.attempts.concat(baseline?.attempts ?? [])),
  )
}

/** The Tasks behind a pair's verdict, the largest difference first. Among equals, regressions lead. */
export function differencesOf(pairing: Pairing, matching: TaskMatching, range: Interval): TaskDifference[] {
  const { paired, distinct } = pairTasks(pairing, matching)
  return differencesOn(paired, distinct, range)
}

export function differencesOn(
  tasks: readonly PairedTask[],
  pairing: Pairing,
  range: Interval,
): TaskDifference[] {
  if (tasks.length === 0) return []
  const [ours, theirs] = [attemptsByTask(pairing.candidate), attemptsByTask(pairing.baseline)]
  const rows = tasks.map((paired) => {
    const task = paired.candidate.task.name
    const candidate = { mean: paired.candidate.mean, attempts: ours.get(task) ?? [] }
    const baseline = { mean: paired.baseline.mean, attempts: theirs.get(paired.baseline.task.name) ?? [] }
    const gap = candidate.mean - baseline.mean
    const delta = signOfDifference(gap, range) === 0 ? 0 : gap
    const inconsistency = inconsistencyOf(candidate, range) ?? inconsistencyOf(baseline, range)
    return {
      task,
      candidate,
      baseline,
      delta,
      contrast: contrastOf(baseline, candidate, delta),
      inconsistency,
    }
  })
  return rows.sort(
    (a, b) =>
      signOfDifference(Math.abs(b.delta) - Math.abs(a.delta), range) ||
      Math.sign(a.delta) - Math.sign(b.delta) ||
      compareNames(a.task, b.task),
  )
}

/** The Tasks of an Agent that has no baseline, by name. */
export function tasksOfOne(side: Side, range: Interval): TaskDifference[] {
  const attempts = attemptsByTask(side)
  const rows = [...taskMeans(side.trials)].map(([task, mean]) => {
    const candidate = { mean, attempts: attempts.get(task) ?? [] }
    const inconsistency = inconsistencyOf(candidate, range)
    return { task, candidate, baseline: null, delta: 0, contrast: null, inconsistency }
  })
  return rows.sort((a, b) => compareNames(a.task, b.task))
}

export function filterDifferences(rows: TaskDifference[]): Record<DifferenceFilter, TaskDifference[]> {
  return {
    all: rows,
    different: rows.filter(({ delta }) => delta !== 0),
    regressions: rows.filter(({ delta }) => delta < 0),
    improvements: rows.filter(({ delta }) => delta > 0),
    inconsistent: rows.filter(({ inconsistency }) => inconsistency !== null),
  }
}
