import { reachesMinimum } from '@/lib/domain/scoring/verifier-result'
import { countOf, formatCount, formatMean, formatUnder } from '@/lib/values/format'
import type { AgentResult } from './schemas/result'
import { describePasses } from './denominator'
import type { JobReport } from './schemas/job'

interface Gate {
  failUnder?: number
  minPassRate?: number
  /** The share of the Tasks that must have a value, or the gate cannot judge. */
  minCoverage: number
}

/** The end of a sentence on too few Tasks with a value. Null where there are enough. */
export function describeLowCoverage(valued: number, planned: number, minCoverage: number): string | null {
  if (reachesMinimum(valued / planned, minCoverage)) return null
  const covered = `${formatCount(valued)} of ${countOf(planned, 'Task')}`
  return `only ${covered}, and --min-coverage asks for ${formatMean(minCoverage)}`
}

function shortfallInScore(
  { name, score, score_range, tasks }: AgentResult,
  planned: number,
  gate: Gate,
): string | null {
  if (gate.failUnder === undefined) return null
  if (score === null) return `${name} has no score.`
  if (!reachesMinimum(score, gate.failUnder)) {
    const under = formatUnder(score, gate.failUnder, score_range)
    return `${name} scored ${under.score}, under --fail-under ${under.bar}.`
  }
  const lack = describeLowCoverage(tasks, planned, gate.minCoverage)
  return lack && `${name} has a value on ${lack}.`
}

function shortfallInPasses(agent: AgentResult, planned: number, gate: Gate): string | null {
  const { name, score, pass_rate, passes, verdicts } = agent
  if (gate.minPassRate === undefined) return null
  if (pass_rate === null) {
    if (verdicts.measured && score === null)
      return `${name} has no pass rate, since no Verifier of a weight above 0 scored it.`
    const advice = verdicts.measured ? ' To pass, each Verifier that gives a number needs a `minimum`.' : ''
    return `${name} has no pass rate.${advice}`
  }
  if (!reachesMinimum(pass_rate, gate.minPassRate)) {
    const under = formatUnder(pass_rate, gate.minPassRate)
    return `${name} has a pass rate of ${under.score} (${describePasses(agent)}), under --min-pass-rate ${under.bar}.`
  }
  const lack = describeLowCoverage(passes.tasks, planned, gate.minCoverage)
  return lack && `${name} passed or failed on ${lack}.`
}

/** Why the Job does not pass, a line for each fault of each Agent. A gate that cannot judge fails. */
export function findShortfalls({ agents, trials }: JobReport, gate: Gate): string[] {
  if (gate.failUnder === undefined && gate.minPassRate === undefined) return []
  const planned = new Set(Array.from(trials, ({ task }) => task)).size
  return agents.flatMap((agent) =>
    [shortfallInScore, shortfallInPasses].flatMap((find) => find(agent, planned, gate) ?? []),
  )
}
