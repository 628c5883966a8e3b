import {
  countOf,
  formatCount,
  formatScore,
  markSimulated,
  type ScoreRange,
  UNKNOWN,
} from '@/lib/values/format'
import type { JobCauses } from './cause'

export const SUSPICION = 'An Agent can break its own tests, so read one before you blame the Verifier.'

export const MEASURED_NOTE =
  'A score fails only against its Verifier’s minimum. Without one, the Trial is only measured, and has no cause even at 0.'

/** `agent` is given where the Job has several. */
export function describeWithoutSuspects(
  { trials, score, tasks }: JobCauses['without_suspects'][number],
  range?: ScoreRange,
  agent?: { name: string; simulated: boolean },
): string {
  const owner = agent ? ` of ${markSimulated(agent.name, agent.simulated)}` : ''
  const found = `In ${countOf(trials, 'Trial')}${owner}, the tests seem not to have run.`
  if (score === null) return `${found} No other Trial has a score.`
  return `${found} Without those, the score is ${formatScore(score, range)}, on ${countOf(tasks, 'Task')}.`
}

export function formatShare({ count, of }: { count: number; of: number }): string {
  return of === 0
    ? UNKNOWN
    : `${Math.round((100 * count) / of)}% (${formatCount(count)} of ${formatCount(of)})`
}
