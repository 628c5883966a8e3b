import type { BenchmarkWithChoices, OverviewWithChoices } from '@/lib/page-api/answers'
import { groupBy, sortByFigure } from '@/lib/results/group'
import { rankAgents } from '@/lib/results/ranking'
import type { Pair } from '@/lib/results/schemas/comparison'
import type { ChartSource } from '../charts/data/chart-source'
import { withSeriesColors } from '../charts/series-colors'

/** With those that were asked for but reach into another Benchmark. */
export function pairsOn({ pairs, job_ids }: BenchmarkWithChoices, { across }: OverviewWithChoices): Pair[] {
  const isOwn = (pair: Pair): boolean =>
    job_ids.includes(pair.candidate_job_id) || (pairs.length === 0 && job_ids.includes(pair.baseline_job_id))
  return [...pairs, ...across.filter(isOwn)]
}

export function chartSourceOf(
  benchmark: BenchmarkWithChoices,
  { benchmarks, query }: OverviewWithChoices,
): ChartSource {
  // Colours are given before ranking, so that an Agent keeps its own when it overtakes another.
  const colored = withSeriesColors(
    benchmark.agents,
    benchmarks.flatMap(({ agents }) => agents),
  )
  // The runs of one Agent stand together, oldest first, so that the eye can follow the change.
  const byName = groupBy(rankAgents(colored), ({ name }) => name)
  return {
    agents: [...byName.values()].flatMap((runs) => sortByFigure(runs, ({ namesake }) => namesake)),
    query,
    pairs: benchmark.pairs,
    leavesTasksOut: benchmark.counts.left_out > 0,
  }
}
