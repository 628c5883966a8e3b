import { type Outcome, outcomeUnder, trialValue } from '@/lib/domain/scoring/assessment'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { mean } from '@/lib/stats/describe'
import { type Interval, rangeOfScores } from '@/lib/stats/interval'
import { type CountedTrial, countOutcomes } from './agent-result'
import { groupBy } from './group'

type PlacedTrial = Pick<CountedTrial, 'agent' | 'task' | 'outcome'>

export type CountedResult = Pick<VerifierResult, 'status' | 'score' | 'passed'>

/** Each Agent's attempts at each Task. */
type GroupedTrials<Trial> = { agent: string; tasks: Trial[][] }[]

interface Results<Trial> {
  /** Null until the Trial is scored, or if the execution broke first. */
  resultOf(trial: Trial): CountedResult | null
  isPlannedFor(task: string): boolean
}

interface VerifierMean {
  agent: string
  /** The mean of the Task means, as a Job's score is. */
  score: number | null
  outcomes: Record<Outcome, number>
  failed: number
}

export interface VerifierMeans {
  name: string
  score_range: Interval
  agents: VerifierMean[]
}

/** Done once for all of a Job's Verifiers, since it takes longer than one's means. */
export function groupTrials<Trial extends PlacedTrial>(trials: readonly Trial[]): GroupedTrials<Trial> {
  return Array.from(
    groupBy(trials, ({ agent }) => agent),
    ([agent, own]) => ({ agent, tasks: [...groupBy(own, ({ task }) => task).values()] }),
  )
}

/** A Verifier's means, as if it had been the only one. */
export function meansOfVerifier<Trial extends PlacedTrial>(
  name: string,
  grouped: GroupedTrials<Trial>,
  { resultOf, isPlannedFor }: Results<Trial>,
): VerifierMeans {
  const scores = new Set<number>()
  const agents = grouped.flatMap(({ agent, tasks }) => {
    const outcomes = countOutcomes([])
    const means: number[] = []
    let failed = 0
    for (const attempts of tasks) {
      const values: number[] = []
      for (const trial of attempts) {
        const result = resultOf(trial)
        if (!result && !isPlannedFor(trial.task)) continue
        const outcome = outcomeUnder(trial.outcome, result)
        const score = result?.score ?? null
        const value = trialValue({ outcome, score })
        outcomes[outcome] += 1
        if (result?.passed === false) failed += 1
        if (score !== null) scores.add(score)
        if (value !== null) values.push(value)
      }
      if (values.length > 0) means.push(mean(values))
    }
    if (!Object.values(outcomes).some(Boolean)) return []
    return { agent, score: means.length > 0 ? mean(means) : null, outcomes, failed }
  })
  return { name, score_range: rangeOfScores(scores), agents }
}
