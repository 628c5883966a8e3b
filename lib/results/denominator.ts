import type { Outcome } from '@/lib/domain/scoring/assessment'
import { countOf, formatCount } from '@/lib/values/format'
import { OUTCOME_NOUNS } from '@/lib/viewing/labels'
import type { AgentResult } from './schemas/result'

const LEFT_OUT: readonly Outcome[] = ['infrastructure_error', 'unscored', 'cancelled', 'pending']

/** What a mean rests on, to follow it after "of": "90 scored · 10 infrastructure errors left out". */
export function describeDenominator(outcomes: Record<Outcome, number>, separator = ' · '): string {
  const count = (outcome: Outcome): string => countOf(outcomes[outcome], ...OUTCOME_NOUNS[outcome])
  const counted =
    outcomes.agent_failure > 0 ? `${count('scored')} and ${count('agent_failure')} as 0` : count('scored')
  const leftOut = LEFT_OUT.filter((outcome) => outcomes[outcome] > 0).map(count)
  return leftOut.length > 0 ? `${counted}${separator}${leftOut.join(', ')} left out` : counted
}

/** Such as "7 of 10 passed". Null where no Trial passed or failed. */
export function describePasses({
  passes,
  pass_rate,
}: Pick<AgentResult, 'passes' | 'pass_rate'>): string | null {
  const { passed, failed } = passes
  if (pass_rate !== null) return `${formatCount(passed)} of ${formatCount(passed + failed)} passed`
  return failed > 0 ? `${formatCount(failed)} failed` : null
}

/** For a partial Job. Trials are played in order, so those that were played are no fair sample of it. */
export function describePartial(played: number, planned: number, inRun = planned): string {
  if (played === planned && played < inRun)
    return `It holds ${formatCount(played)} of its run's ${countOf(inRun, 'Trial')}, so these scores are not the whole run's.`
  const lack =
    played < planned
      ? `It played ${formatCount(played)} of ${countOf(planned, 'Trial')}`
      : 'Its run ended before every Trial was played'
  return played > 0 ? `${lack}, so these scores are not the whole Job's.` : `${lack}.`
}
