import type { AgentResult } from '../agent-result'
import { findCaveats } from './caveats'
import type { ComparedAgent } from './compared-agent'
import type { BenchmarkComparison, Comparison } from './comparison'
import type { Pair } from './pair'

interface AgentReport extends AgentResult, Pick<ComparedAgent, 'partial' | 'tasks_lacking'> {
  benchmark: string
}

interface PairReport extends Pair {
  /** Null for a pair that spans two Benchmarks. */
  benchmark: string | null
}

/** A comparison in the public JSON. Fields may be added, but never renamed or removed. */
interface ComparisonReport extends Pick<Comparison, 'match' | 'tag' | 'verifier'> {
  agents: AgentReport[]
  pairs: PairReport[]
  benchmarks: Pick<BenchmarkComparison, 'name' | 'job_ids' | 'shared_tasks' | 'left_out' | 'mismatched'>[]
  warnings: string[]
}

function reportAgent(agent: ComparedAgent, benchmark: string): AgentReport {
  const { key, job_label, job_created_at, metered_trials, spend_parts, latency_spread, ...result } = agent
  return { ...result, benchmark }
}

export function reportComparison(comparison: Comparison): ComparisonReport {
  const { match, tag, verifier, benchmarks, across } = comparison
  return {
    agents: benchmarks.flatMap(({ name, agents }) => agents.map((agent) => reportAgent(agent, name))),
    pairs: [
      ...benchmarks.flatMap(({ name, pairs }) => pairs.map((pair) => ({ ...pair, benchmark: name }))),
      ...across.map((pair) => ({ ...pair, benchmark: null })),
    ],
    benchmarks: benchmarks.map(({ name, job_ids, shared_tasks, left_out, mismatched }) => ({
      name,
      job_ids,
      shared_tasks,
      left_out,
      mismatched,
    })),
    match,
    tag,
    verifier,
    warnings: benchmarks.flatMap((benchmark) =>
      findCaveats(comparison, benchmark).map(({ text }) =>
        benchmarks.length > 1 ? `${benchmark.name}: ${text}` : text,
      ),
    ),
  }
}
