import { trialValue } from '@/lib/domain/scoring/assessment'
import { formatMean, type ScoreRange } from '@/lib/values/format'
import type { Regression } from '../schemas/comparison'
import type { TaskDifference, TaskSide } from './differences'

function summarize({ mean, attempts }: TaskSide, trial_id: string): Regression['candidate'] {
  const counted = attempts.filter((trial) => trialValue(trial) !== null)
  const passed = counted.filter(({ verdict }) => verdict === 'passed').length
  return { score: mean, passed, attempts: counted.length, trial_id }
}

/** For a Task on which the candidate lost. */
export function describeRegression({ task, candidate, baseline, contrast }: TaskDifference): Regression[] {
  if (!baseline || !contrast) return []
  return [
    {
      task,
      baseline: summarize(baseline, contrast.left),
      candidate: summarize(candidate, contrast.right),
      reason: candidate.attempts.find(({ id }) => id === contrast.right)?.reason ?? null,
    },
  ]
}

/** Such as "3 of 3 passed" and "0 of 3 passed", or the two scores where passes do not tell all. */
export function formatRegression(
  { baseline, candidate }: Regression,
  range: ScoreRange,
): [before: string, after: string] {
  const isPassOrFail = [baseline, candidate].every(
    ({ score, passed, attempts }) => score === passed / attempts,
  )
  function format({ score, passed, attempts }: Regression['candidate']): string {
    if (!isPassOrFail) return formatMean(score, range)
    return attempts === 1 ? (passed ? 'passed' : 'failed') : `${passed} of ${attempts} passed`
  }
  return [format(baseline), format(candidate)]
}
