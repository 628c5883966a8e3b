import { type Caveat, findCaveats } from './caveats'
import type { BenchmarkComparison, Comparison } from './comparison'
import type { UnlikeList } from './left-out'
import type { Pair } from '../schemas/comparison'

export const UNLIKE_PAGE_SIZE = 10

/** Its lists of Tasks are empty, and are read a page at a time. */
export interface BenchmarkOverview extends BenchmarkComparison {
  counts: Record<UnlikeList, number>
  /** Left out for their pins alone, so matching by name would bring them in. */
  changed_count: number
  caveats: Caveat[]
}

/** A comparison whose size does not grow with the number of Tasks. */
export interface Overview extends Comparison {
  benchmarks: BenchmarkOverview[]
}

function abridgePair(pair: Pair): Pair {
  return { ...pair, left_out: [], regressions: [] }
}

export function abridgeComparison(comparison: Comparison): Overview {
  return {
    ...comparison,
    benchmarks: comparison.benchmarks.map((benchmark) => ({
      ...benchmark,
      pairs: benchmark.pairs.map(abridgePair),
      left_out: [],
      unscored: [],
      mismatched: [],
      counts: {
        left_out: benchmark.left_out.length,
        unscored: benchmark.unscored.length,
        mismatched: benchmark.mismatched.length,
      },
      changed_count: benchmark.left_out.filter(({ changed }) => changed).length,
      caveats: findCaveats(comparison, benchmark),
    })),
    across: comparison.across.map(abridgePair),
  }
}

/** The one that is named, or else the first. */
export function chooseBenchmark<Benchmark extends { name: string }>(
  benchmarks: readonly Benchmark[],
  name: string | null,
): Benchmark | undefined {
  return benchmarks.find((benchmark) => benchmark.name === name) ?? benchmarks[0]
}
