import type { Outcome } from '@/lib/domain/assessment'
import { countOf } from '@/lib/domain/format'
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
