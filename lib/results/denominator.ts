import type { Outcome } from '@/lib/domain/scoring/assessment'
import { countOf, formatCount } from '@/lib/domain/format'
import { OUTCOME_NOUNS } from '@/lib/domain/labels'

const LEFT_OUT: readonly Outcome[] = ['infrastructure_error', 'unscored', 'cancelled', 'pending']

/** What a mean rests on, to follow it after "of": "90 scored · 10 infrastructure errors left out". */
export function describeDenominator(outcomes: Record<Outcome, number>): string {
  const count = (outcome: Outcome): string => countOf(outcomes[outcome], ...OUTCOME_NOUNS[outcome])
  const counted =
    outcomes.agent_failure > 0 ? `${count('scored')} and ${count('agent_failure')} as 0` : count('scored')
  const leftOut = LEFT_OUT.filter((outcome) => outcomes[outcome] > 0).map(count)
  return leftOut.length > 0 ? `${counted} · ${leftOut.join(', ')} left out` : counted
}

/** Trials are played in order, so those of a Job that stopped are no fair sample of it. */
export function describePartScore(played: number, planned: number): string | null {
  if (played === planned || played === 0) return null
  return `It played only ${formatCount(played)} of ${countOf(planned, 'Trial')}, so these scores are not the whole Job's.`
}
