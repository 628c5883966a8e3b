import { countOf, formatCount, formatMean, formatUnder } from '@/lib/domain/format'
import { reachesMinimum } from '@/lib/domain/scoring/verifier-result'
import type { AgentResult } from './agent-result'
import type { LazyJobReport } from './report'

interface ScoreGate {
  failUnder: number
  /** The share of the Tasks that must have a value, or the gate cannot judge. */
  minCoverage: number
}

/** The end of a sentence on too few Tasks with a value. Null where there are enough. */
export function describeLowCoverage(valued: number, planned: number, minCoverage: number): string | null {
  if (reachesMinimum(valued / planned, minCoverage)) return null
  const covered = `${formatCount(valued)} of ${countOf(planned, 'Task')}`
  return `only ${covered}, and --min-coverage asks for ${formatMean(minCoverage)}`
}

function shortfallOf({ name, score, tasks }: AgentResult, planned: number, gate: ScoreGate): string | null {
  if (score === null) return `${name} has no score.`
  if (!reachesMinimum(score, gate.failUnder)) {
    return `${name} scored ${formatUnder(score, gate.failUnder)}, under --fail-under ${gate.failUnder}.`
  }
  const lack = describeLowCoverage(tasks, planned, gate.minCoverage)
  return lack && `${name} has a value on ${lack}.`
}

/** Why the Job does not pass, a line for each Agent at fault. A gate that cannot judge fails. */
export function findShortfalls({ agents, trials }: LazyJobReport, gate: ScoreGate): string[] {
  const planned = new Set(Array.from(trials, ({ task }) => task)).size
  return agents.flatMap((agent) => shortfallOf(agent, planned, gate) ?? [])
}
