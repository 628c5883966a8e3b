import { isRescore, type JobPlan, type JobSample } from '@/lib/domain/job/plan'
import { formatCost } from '@/lib/domain/spend/format-amount'
import { amountOf, readSpendOf } from '@/lib/domain/spend/spend-cap'
import { sumUsage } from '@/lib/domain/spend/usage'
import { millisecondsBetween, type Receipt } from '@/lib/domain/trial/execution'
import type { TrialState } from '@/lib/domain/trial/trial'
import type { Interval } from '@/lib/stats/interval'
import { estimateTotal } from '@/lib/stats/total'
import { countOf, formatDollars, formatDuration } from '@/lib/values/format'
import { groupBy } from './group'
import { hasSimulatedSpend } from './job-totals'
import type { Projection } from './schemas/job'

/** By Trial: how long its executions took in all, with setup, scoring and retries. */
export type BusyTimes = Map<string, number>

export function addBusyTime(times: BusyTimes, { trial_id, started_at, completed_at }: Receipt): void {
  if (!started_at || !completed_at) return
  times.set(trial_id, (times.get(trial_id) ?? 0) + millisecondsBetween(started_at, completed_at))
}

/** One that never ran, or broke off at an outage, would make the whole Job look cheap. */
function isRepresentative({ outcome, status }: TrialState): boolean {
  return status === 'awaiting_review' || !['pending', 'cancelled', 'infrastructure_error'].includes(outcome)
}

/** The Trials that are projected would all be played, so one that was carried over counts at what it first cost. */
function asIfPlayed(trial: TrialState): TrialState {
  const { carried, ...own } = trial.spend
  if (!carried) return trial
  const { agent: selected, verifiers, ...environment } = carried
  return {
    ...trial,
    spend: { ...own, selected, verifiers: sumUsage([own.verifiers, verifiers]), ...environment },
  }
}

function projectTime(tasks: number[][], { of_tasks, concurrency }: JobSample): Projection['time_ms'] {
  const totals = tasks.map((times) => times.reduce((sum, ms) => sum + ms, 0))
  const longest = tasks.flat().reduce((most, ms) => Math.max(most, ms), 0)
  const toElapsed = (busy: number): number => Math.round(Math.max(busy / concurrency, longest))
  const { value, interval } = estimateTotal(totals, of_tasks)
  return {
    value: toElapsed(value),
    interval: interval && [toElapsed(interval[0]), toElapsed(interval[1])],
  }
}

/** Tasks were drawn, so a Task with all of its Trials is one observation. Null until one has ended. */
export function projectJob(job: JobPlan, trials: Iterable<TrialState>, times: BusyTimes): Projection | null {
  const { sample } = job
  // A rescore's spend and time say nothing of what the whole Job would take.
  if (!sample || isRescore(job)) return null
  const tasks = [...groupBy(Array.from(trials, asIfPlayed), ({ task }) => task).values()].filter((own) =>
    own.every(isRepresentative),
  )
  if (tasks.length === 0) return null
  const spent = amountOf(readSpendOf(tasks.flat()))
  const costs = tasks.map((own) => readSpendOf(own).usd)
  return {
    tasks: tasks.length,
    trial_count: sample.of_tasks * job.agents.length * job.attempts,
    cost_usd: {
      ...spent,
      ...(spent.value === null ? { interval: null } : estimateTotal(costs, sample.of_tasks)),
    },
    time_ms: projectTime(
      tasks.map((own) => own.map(({ id }) => times.get(id) ?? 0)),
      sample,
    ),
    simulated: hasSimulatedSpend(job),
  }
}

export function describeSample({ tasks, of_tasks, seed }: JobSample): string {
  return `A pilot on ${tasks.toLocaleString('en-US')} of ${countOf(of_tasks, 'Task')}, drawn with seed ${seed}.`
}

function describeRange(interval: Interval | null, format: (value: number) => string): string {
  return interval ? ` (95% range ${interval.map((end) => format(end)).join(' to ')})` : ''
}

/** A sentence to a line. */
export function describeProjection(sample: JobSample, projection: Projection | null): string[] {
  if (!projection) return ['No Task has been played to its end, so there is nothing to project from.']
  const { tasks, trial_count, cost_usd: cost, time_ms: time, simulated } = projection
  const costRange = describeRange(cost.interval, formatDollars)
  const caveats = `${cost.partial && cost.value !== null ? ', of the known costs alone' : ''}${simulated ? ', at made-up prices' : ''}`
  return [
    `Projected for all ${countOf(trial_count, 'Trial')}, from ${countOf(tasks, 'Task')}${tasks < 2 ? ' (too few for a range)' : ''}:`,
    `Cost: ${formatCost(cost)}${costRange}${caveats}`,
    `Time: ${formatDuration(time.value)}${describeRange(time.interval, formatDuration)}, ${sample.concurrency} at once${simulated ? ', with simulated models' : ''}`,
  ]
}
