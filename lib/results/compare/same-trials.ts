import { trialValue } from '@/lib/domain/scoring/assessment'
import { groupBy } from '../group'
import type { ComparedTrial } from '../schemas/comparison'
import type { Pairing } from './pairing'
import type { TaskMatching } from './shared-tasks'

/** Equal for all the copies of a Trial that were carried over, and for that Trial. */
function originOf({ id, carried_from }: ComparedTrial): string {
  return carried_from?.trial_id ?? id
}

function hasValue(trial: ComparedTrial): boolean {
  return trialValue(trial) !== null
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
  if (![candidate, baseline].some(({ trials }) => trials.some(({ carried_from }) => carried_from)))
    return whole
  const theirs = new Map(baseline.trials.map((trial) => [originOf(trial), trial]))
  const twins = candidate.trials.flatMap((ours) => {
    const other = theirs.get(originOf(ours))
    return other ? { ours, other } : []
  })
  // Matched by name, the same answers under other Verifiers compare the grading, and there a tie is a finding.
  const isRegraded = twins.some(
    ({ ours, other }) => hasValue(ours) && hasValue(other) && ours.score !== other.score,
  )
  if (matching === 'name' && isRegraded) return whole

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
