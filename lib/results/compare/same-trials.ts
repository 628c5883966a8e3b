import { trialValue } from '@/lib/domain/scoring/assessment'
import { groupBy } from '../group'
import type { ComparedTrial } from '../schemas/comparison'
import type { Pairing } from './pairing'
import type { TaskMatching } from './shared-tasks'
import type { Side } from './side'

/** Equal for all the copies of a Trial that were carried over, and for that Trial. */
export function originOf({ id, carried_from }: Pick<ComparedTrial, 'id' | 'carried_from'>): string {
  return carried_from?.trial_id ?? id
}

function hasValue(trial: ComparedTrial): boolean {
  return trialValue(trial) !== null
}

/** One run of an Agent, as the candidate and the baseline each have it. */
interface Twins {
  ours: ComparedTrial
  other: ComparedTrial
}

function findTwins(candidate: readonly ComparedTrial[], baseline: readonly ComparedTrial[]): Twins[] {
  if (![candidate, baseline].some((trials) => trials.some(({ carried_from }) => carried_from))) return []
  const theirs = new Map(baseline.map((trial) => [originOf(trial), trial]))
  return candidate.flatMap((ours) => {
    const other = theirs.get(originOf(ours))
    return other ? { ours, other } : []
  })
}

function isRegraded({ ours, other }: Twins): boolean {
  return hasValue(ours) && hasValue(other) && (ours.score !== other.score || ours.verdict !== other.verdict)
}

/** Of the Trials that a Job shares with its baseline, those that it grades otherwise. */
export interface Regraded {
  job_id: string
  trials: number
  now_failed: number
  now_passed: number
}

/** By all of each Job's Verifiers, since those that a comparison leaves out are the likeliest cause. */
export function countRegraded(pairings: readonly Pairing[]): Regraded[] {
  const ownTrials = ({ job, agent, trials }: Side): readonly ComparedTrial[] =>
    job.unshared?.trials.filter((trial) => trial.agent === agent.name) ?? trials
  return [...groupBy(pairings, ({ candidate }) => candidate.job.id)].flatMap(([job_id, own]) => {
    const regraded = own
      .flatMap(({ candidate, baseline }) => findTwins(ownTrials(candidate), ownTrials(baseline)))
      .filter(isRegraded)
    const countNow = (verdict: ComparedTrial['verdict']): number =>
      regraded.filter(({ ours, other }) => ours.verdict === verdict && other.verdict !== verdict).length
    const counts = { trials: regraded.length, now_failed: countNow('failed'), now_passed: countNow('passed') }
    return regraded.length > 0 ? { job_id, ...counts } : []
  })
}

/**
 * The two sides with no Trial on both, since a Trial that is set against itself is no evidence of a tie. One that both
 * have stays with the side that has no other attempt at its Task, or else with the baseline. Where neither has
 * another, the Task is among `same`.
 */
export function withoutSameTrials(
  pairing: Pairing,
  matching: TaskMatching,
): { distinct: Pairing; same: Set<string> } {
  const { candidate, baseline } = pairing
  const same = new Set<string>()
  const whole = { distinct: pairing, same }
  const twins = findTwins(candidate.trials, baseline.trials)
  if (twins.length === 0) return whole
  // Matched by name, the same answers under other Verifiers compare the grading, and there a tie is a finding.
  if (matching === 'name' && twins.some(isRegraded)) return whole

  const shared = new Set(twins.map(({ ours }) => originOf(ours)))
  const tasksWithOwn = (trials: readonly ComparedTrial[]): Set<string> =>
    new Set(trials.filter((trial) => !shared.has(originOf(trial)) && hasValue(trial)).map(({ task }) => task))
  const [ourOwn, theirOwn] = [tasksWithOwn(candidate.trials), tasksWithOwn(baseline.trials)]
  const dropped = new Set<ComparedTrial>()
  for (const [task, own] of groupBy(twins, ({ ours }) => ours.task)) {
    const isSame = !ourOwn.has(task) && !theirOwn.has(task)
    if (isSame && own.some(({ ours }) => hasValue(ours))) same.add(task)
    for (const { ours, other } of own) dropped.add(ourOwn.has(task) || isSame ? ours : other)
  }
  const without = (side: Pairing['candidate']): Pairing['candidate'] => ({
    ...side,
    trials: side.trials.filter((trial) => !dropped.has(trial)),
  })
  return { distinct: { candidate: without(candidate), baseline: without(baseline) }, same }
}
