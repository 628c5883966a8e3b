import { pinTask } from '@/lib/domain/job/pins'
import { CANCELLED_UNSTARTED, plannedTrial } from '@/lib/domain/trial/trial'
import { UNREPORTED_CALL, usageOfCall } from '@/lib/domain/spend/usage'
import type { JobToCompare } from '@/lib/results/compare/side'
import type { ComparedTrial } from '@/lib/results/schemas/comparison'

/** A score, a provider's failure, or a Trial that was never played. A list stands for several attempts. */
type Attempt = number | 'error' | 'cancelled'

export interface Played {
  /** By Task, named t0, t1 and so on. */
  scores: (Attempt | Attempt[])[]
  /** By Task, or the same for all. Null is unreported. */
  cost?: number | null | (number | null)[]
  ms?: number
}

interface ComposedBenchmark {
  benchmark?: string
  /** The indexes of Tasks whose Verifiers differ from other Jobs'. */
  edited?: number[]
  tags?: Record<number, string[]>
}

function trialsOf(job: string, agent: string, { scores, cost = 0.01, ms = 100 }: Played): ComparedTrial[] {
  return scores.flatMap((attempts, index) =>
    [attempts].flat().map((score, before) => {
      const id = `${job}-${agent}-${index}-${before}`
      const trial = plannedTrial({ id, agent, task: `t${index}`, attempt: before + 1 })
      if (score === 'cancelled') return { ...trial, ...CANCELLED_UNSTARTED }
      const cost_usd = Array.isArray(cost) ? cost[index] : cost
      const spend = { ...trial.spend, selected: usageOfCall({ usage: { ...UNREPORTED_CALL, cost_usd } }) }
      const ended = { ...trial, spend, latency_ms: ms, latency_is_total: false }
      if (score === 'error')
        return { ...ended, status: 'failed', verdict: 'error', outcome: 'infrastructure_error' }
      return {
        ...ended,
        status: 'succeeded',
        verdict: score >= 1 ? 'passed' : 'failed',
        outcome: 'scored',
        score,
      }
    }),
  )
}

/** A Job as the comparison reads it, with the id `job_NAME`. */
export function jobToCompare(
  name: string,
  agents: Record<string, Played>,
  { benchmark = 'bench', edited = [], tags = {} }: ComposedBenchmark = {},
): JobToCompare {
  const unknown = { model: null, harness: null, version: null, content_hash: null, harness_hash: null }
  const tasks = Object.values(agents)[0].scores.map((_, index) => ({
    name: `t${index}`,
    tags: tags[index] ?? [],
    pin: pinTask({
      data: `${benchmark}/${index}`,
      environment: 'e',
      verifiers: edited.includes(index) ? name : 'v',
    }),
  }))
  return {
    id: `job_${name}`,
    name,
    created_at: '2026-03-01T10:00:00.000Z',
    partial: Object.values(agents).some(({ scores }) => scores.flat().includes('cancelled')),
    plan: {
      benchmark: { name: benchmark, content_hash: null },
      agents: Object.keys(agents).map((agent) => ({ ...unknown, name: agent, simulated: false })),
      verifiers: [],
    },
    tasks,
    trials: Object.entries(agents).flatMap(([agent, played]) => trialsOf(name, agent, played)),
  }
}

export function always(score: Attempt, tasks = 10): Played {
  return { scores: Array(tasks).fill(score) }
}
