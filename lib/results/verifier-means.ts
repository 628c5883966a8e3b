import { type Outcome, outcomeUnder } from '@/lib/domain/scoring/assessment'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { mean } from '@/lib/stats/describe'
import type { Interval } from '@/lib/stats/interval'
import { type CountedTrial, countOutcomes, rangeOfTrials, taskMeans } from './agent-result'
import { groupBy } from './group'

/** One Verifier of one Trial. It has no result until the Trial is scored, or if the execution broke first. */
export interface VerifiedTrial extends Pick<CountedTrial, 'agent' | 'task' | 'outcome'> {
  verifier: string
  result: Pick<VerifierResult, 'status' | 'score' | 'passed'> | null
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

/** Each Verifier's means, as if it had been the only one. */
export function meanByVerifier(verified: readonly VerifiedTrial[]): VerifierMeans[] {
  const counted = verified.map((trial) => ({
    verifier: trial.verifier,
    agent: trial.agent,
    task: trial.task,
    passed: trial.result?.passed,
    outcome: outcomeUnder(trial.outcome, trial.result),
    score: trial.result?.score ?? null,
  }))
  return [...groupBy(counted, ({ verifier }) => verifier)].map(([name, ofVerifier]) => ({
    name,
    score_range: rangeOfTrials(ofVerifier),
    agents: [...groupBy(ofVerifier, ({ agent }) => agent)].map(([agent, trials]) => {
      const means = [...taskMeans(trials).values()]
      return {
        agent,
        score: means.length > 0 ? mean(means) : null,
        outcomes: countOutcomes(trials),
        failed: trials.filter(({ passed }) => passed === false).length,
      }
    }),
  }))
}
