import { DEFAULT_QUESTION } from '@/lib/domain/reviews/preference'
import { MIN_SHARED_TASKS } from '@/lib/stats/paired'
import { countOf, formatCount, markSimulated, oneLine } from '@/lib/values/format'
import { formatCoefficientInterval, MIN_TRIALS } from '../agreement/wording'
import type { Preference } from '../schemas/preferences'
import { explainNoise } from './small-print'

const QUESTION_LENGTH = 120

function formatPoints(share: number): string {
  const points = Math.round(share * 100)
  return `${points > 0 ? '+' : points < 0 ? '−' : ''}${Math.abs(points)}`
}

/** What a claim is limited to, as the start of its sentence. */
function describeScope({ question, is_random, tag }: Preference): string[] {
  const tasks = tag === null ? 'Tasks that are not a random sample' : `the Tasks tagged “${tag}”`
  return [
    ...(is_random ? [] : [`on ${tasks}`]),
    ...(question === DEFAULT_QUESTION ? [] : [`asked “${oneLine(question, QUESTION_LENGTH)}”`]),
  ]
}

/** The claim, and then what it rests on. `names` are the sides as the comparison calls them. */
export function wordPreference(
  preference: Preference,
  { candidate, baseline }: { candidate: string; baseline: string },
): [claim: string, evidence: string] {
  const { judge, verdict, tasks, wins, losses, ties, changed_with_order, delta, interval } = preference
  const subject = judge ? `the judge ${markSimulated(judge.model, judge.simulated)}` : 'people'
  const who = [...describeScope(preference), subject].join(', ').replace(/^./, (first) => first.toUpperCase())
  const [prefer, have] = judge ? ['prefers', 'has'] : ['prefer', 'have']
  const claim = {
    better: `${who} ${prefer} ${candidate} to ${baseline}.`,
    worse: `${who} ${prefer} ${baseline} to ${candidate}.`,
    within_noise: `${who} ${have} no clear preference between ${candidate} and ${baseline}.`,
    not_enough_data: `${who} ${have} compared ${candidate} and ${baseline} on ${countOf(tasks, 'Task')}, and a verdict needs ${MIN_SHARED_TASKS}.`,
  }[verdict]
  if (delta === null || !interval) return [claim, '']
  const changed =
    changed_with_order > 0
      ? ` (${formatCount(changed_with_order)} where the pick changed with the order)`
      : ''
  const counts = `${candidate} wins ${formatCount(wins)}, loses ${formatCount(losses)} and ties ${formatCount(ties)}${changed}`
  const net = `${counts}: ${formatPoints(delta)} points net (95% interval ${interval.map(formatPoints).join(' to ')}).`
  return [claim, [net, explainNoise(preference)].filter(Boolean).join(' ')]
}

/** What is not in the figure, and how far a judge agrees with people. */
export function remarkOnPreference({ judge, waiting, cannot_tell, agreement }: Preference): string[] {
  const lacking = judge && !judge.is_running ? 'no pick' : 'no pick yet'
  return [
    waiting > 0 && `${countOf(waiting, 'more Task has', 'more Tasks have')} ${lacking}.`,
    waiting > 0 && judge?.problem && `One cause: ${judge.problem}`,
    cannot_tell > 0 && `On ${countOf(cannot_tell, 'more Task')}, the answer was “cannot tell”.`,
    judge?.simulated && 'The simulated judge only picks the longer answer, so it says nothing of the Agents.',
    ...agreement.map(({ audit, tasks, agreed, kappa, interval }) => {
      const figure =
        kappa === null ? 'undefined' : `${kappa.toFixed(2)} (${formatCoefficientInterval(interval)})`
      const caution = tasks < MIN_TRIALS ? ', which is too few to mean much' : ''
      const subject = agreement.length > 1 ? `Under “${audit}”, it` : 'It'
      return `${subject} agrees with people on ${formatCount(agreed)} of ${countOf(tasks, 'Task')}${caution}: kappa ${figure}.`
    }),
  ].filter((remark) => typeof remark === 'string')
}
