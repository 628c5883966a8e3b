import { type Outcome, outcomeUnder, trialValue } from '@/lib/domain/scoring/assessment'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { mean } from '@/lib/stats/describe'
import type { Interval } from '@/lib/stats/interval'
import { type CountedTrial, countOutcomes } from './agent-result'
import { groupBy } from './group'

type CountedResult = Pick<VerifierResult, 'status' | 'score' | 'passed'>

export interface VerifiedTrial extends Pick<CountedTrial, 'agent' | 'task' | 'outcome'> {
  /** In the order of the Verifiers' names. One is absent until the Trial is scored, or if the execution broke first. */
  results: (CountedResult | undefined)[]
}

/** Each Agent's attempts at each Task. */
type GroupedTrials = { agent: string; tasks: VerifiedTrial[][] }[]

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

/** Of one Agent under one Verifier. */
interface Tally extends Pick<VerifierMean, 'outcomes' | 'failed'> {
  taskMeans: number[]
}

export function groupTrials(trials: readonly VerifiedTrial[]): GroupedTrials {
  return Array.from(
    groupBy(trials, ({ agent }) => agent),
    ([agent, own]) => ({ agent, tasks: [...groupBy(own, ({ task }) => task).values()] }),
  )
}

/** Counts an Agent's attempts at one Task, under the Verifier at `place`. */
function addTask(tally: Tally, attempts: readonly VerifiedTrial[], place: number, isPlanned: boolean): void {
  const values: number[] = []
  for (const trial of attempts) {
    const result = trial.results[place] ?? null
    if (!result && !isPlanned) continue
    const outcome = outcomeUnder(trial.outcome, result)
    const value = trialValue({ outcome, score: result?.score ?? null })
    tally.outcomes[outcome] += 1
    if (result?.passed === false) tally.failed += 1
    if (value !== null) values.push(value)
  }
  if (values.length > 0) tally.taskMeans.push(mean(values))
}

/**
 * For each Verifier, its Agents' means as if it had been the only one. `planned` says of each Task, in the order of
 * the names, whether it has that Verifier. A pass over the Trials for each Verifier would take several times as long.
 */
export function meansOfVerifiers(
  names: readonly string[],
  grouped: GroupedTrials,
  planned: ReadonlyMap<string, boolean[]>,
): VerifierMean[][] {
  const means = names.map((): VerifierMean[] => [])
  for (const { agent, tasks } of grouped) {
    const tallies = names.map((): Tally => ({ outcomes: countOutcomes([]), failed: 0, taskMeans: [] }))
    for (const attempts of tasks) {
      const isPlanned = planned.get(attempts[0]!.task)
      tallies.forEach((tally, place) => addTask(tally, attempts, place, isPlanned?.[place] ?? false))
    }
    tallies.forEach(({ outcomes, failed, taskMeans }, place) => {
      const score = taskMeans.length > 0 ? mean(taskMeans) : null
      if (Object.values(outcomes).some(Boolean)) means[place]!.push({ agent, score, outcomes, failed })
    })
  }
  return means
}
