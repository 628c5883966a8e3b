import { type Caveat, findCaveats } from './caveats'
import type { BenchmarkComparison, Comparison } from './comparison'
import type { Pair } from '../schemas/comparison'

/** The lists of a Benchmark's Tasks that are not alike in every Job. */
export const UNLIKE_LISTS = ['left_out', 'mismatched'] as const
export type UnlikeList = (typeof UNLIKE_LISTS)[number]
export const UNLIKE_PAGE_SIZE = 10
const NAMES_PER_PAIR = 3

/** Its `left_out` holds only the first names. */
export interface PairOverview extends Pair {
  left_out_count: number
}

/** Its `left_out` and `mismatched` hold only their first page. */
export interface BenchmarkOverview extends BenchmarkComparison {
  pairs: PairOverview[]
  left_out_count: number
  mismatched_count: number
  /** Left out for their pins alone, so matching by name would bring them in. */
  changed_count: number
  caveats: Caveat[]
}

/** A comparison whose size does not grow with the number of Tasks. */
export interface Overview extends Comparison {
  benchmarks: BenchmarkOverview[]
  across: PairOverview[]
}

function abridgePair(pair: Pair): PairOverview {
  return { ...pair, left_out: pair.left_out.slice(0, NAMES_PER_PAIR), left_out_count: pair.left_out.length }
}

export function abridgeComparison(comparison: Comparison): Overview {
  return {
    ...comparison,
    benchmarks: comparison.benchmarks.map((benchmark) => ({
      ...benchmark,
      pairs: benchmark.pairs.map(abridgePair),
      left_out: benchmark.left_out.slice(0, UNLIKE_PAGE_SIZE),
      left_out_count: benchmark.left_out.length,
      mismatched: benchmark.mismatched.slice(0, UNLIKE_PAGE_SIZE),
      mismatched_count: benchmark.mismatched.length,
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
