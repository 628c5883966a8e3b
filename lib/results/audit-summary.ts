import type { AgentPlan } from '@/lib/domain/job/plan'
import type { Audit } from '@/lib/domain/reviews/audit'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { mean } from '@/lib/stats/describe'
import { type Interval, scoreInterval } from '@/lib/stats/interval'
import { type CountedTrial, rangeOfTrials, taskMeans } from './agent-result'
import type { AgentResult } from './schemas/result'

interface AuditedTrial extends Pick<CountedTrial, 'agent' | 'task' | 'outcome' | 'score'> {
  grade: VerifierResult
}

export type AuditMean = Pick<AgentResult, 'score' | 'interval' | 'score_range' | 'tasks'> & { trials: number }

export interface AgentAudit {
  agent: AgentPlan
  sent: number
  /** Of the Trials that have every review that the audit asks for. */
  people: AuditMean
  /** How many of those reach the pass mark, if there is one. */
  passed: number | null
  /** The Job's own score, of those of the same Trials that have one. */
  pinned: AuditMean
}

export interface AuditSummary {
  audit: Audit
  agents: AgentAudit[]
}

/** As in a Job's score, attempts are averaged within each Task first. */
function meanOf(trials: Omit<AuditedTrial, 'grade'>[], score_range: Interval): AuditMean {
  const means = [...taskMeans(trials).values()]
  const figures =
    means.length > 0
      ? { score: mean(means), interval: scoreInterval(means, score_range) }
      : { score: null, interval: null }
  return { ...figures, score_range, tasks: means.length, trials: trials.length }
}

export function summarizeAudit(
  audit: Audit,
  agents: readonly AgentPlan[],
  trials: readonly AuditedTrial[],
): AuditSummary {
  const range = rangeOfTrials(trials)
  const summarize = (agent: AgentPlan): AgentAudit => {
    const sent = trials.filter((trial) => trial.agent === agent.name)
    const graded = sent.filter(({ grade }) => grade.score !== null)
    const grades = graded.map((trial) => ({ ...trial, outcome: 'scored' as const, score: trial.grade.score }))
    const scored = graded.filter(({ outcome }) => outcome === 'scored')
    return {
      agent,
      sent: sent.length,
      people: meanOf(grades, [0, 1]),
      passed: audit.minimum === null ? null : graded.filter(({ grade }) => grade.passed).length,
      pinned: meanOf(scored, range),
    }
  }
  return { audit, agents: agents.map(summarize).filter(({ sent }) => sent > 0) }
}
