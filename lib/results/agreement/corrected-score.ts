import { trialValue } from '@/lib/domain/scoring/assessment'
import { type Correction, correctScore, MIN_GRADED_TASKS } from '@/lib/stats/corrected'
import { mean } from '@/lib/stats/describe'
import { countWhere } from '@/lib/values/iterables'
import type { CountedTrial } from '../agent-result'
import { groupBy } from '../group'
import type { CorrectedScore } from '../schemas/reviews'

/** One of an Agent's Trials, as one Verifier alone scores it. */
export interface VerifiedTrial extends Pick<CountedTrial, 'task' | 'outcome' | 'score'> {
  /** People could have been sent it. An Agent's failure cannot be, and counts as 0 for them too. */
  is_gradable: boolean
  /** People's score, where the random sample holds it and they gave one. */
  people: number | null
  /** The Verifier may have been tuned on its Task, so no grade of it counts. */
  is_tuned_on?: boolean
}

type Figures = Correction & Pick<CorrectedScore, 'graded' | 'tasks' | 'verifier_score'>

/** Null where too few Tasks are graded, or the Verifier's scores do not run from 0 to 1. */
export function correctVerifier(trials: readonly VerifiedTrial[]): Figures | null {
  const valued = trials.flatMap((trial) => {
    const value = trialValue(trial)
    return value === null ? [] : { ...trial, value }
  })
  if (valued.some(({ value }) => value < 0 || value > 1)) return null
  const tasks = [...groupBy(valued, ({ task }) => task).values()]
  const countable = tasks.filter((attempts) =>
    attempts.some((trial) => (trial.is_gradable || trial.people !== null) && !trial.is_tuned_on),
  )
  const graded = countable.flatMap((attempts) => {
    const own = attempts.filter(({ people }) => people !== null)
    if (own.length === 0) return []
    const people = mean(own.map(({ people }) => people ?? 0))
    return {
      people,
      whole: mean(attempts.map(({ is_gradable, value }) => (is_gradable ? people : value))),
      verifier: mean(own.map(({ value }) => value)),
      attempts:
        own.length /
        Math.max(
          own.length,
          countWhere(attempts, ({ is_gradable }) => is_gradable),
        ),
    }
  })
  if (graded.length < MIN_GRADED_TASKS) return null
  const scores = tasks.map((attempts) => mean(attempts.map(({ value }) => value)))
  const ungradable = scores.filter((_, task) => !tasks[task]!.some(({ is_gradable }) => is_gradable))
  const share = mean(tasks.map((attempts) => mean(attempts.map(({ is_gradable }) => Number(is_gradable)))))
  const counts = { graded: graded.length, tasks: tasks.length, verifier_score: mean(scores) }
  const attemptsGraded = mean(graded.map(({ attempts }) => attempts))
  return {
    ...correctScore({ scores, graded, ungradable, share, attemptsGraded, mostGraded: countable.length }),
    ...counts,
  }
}
