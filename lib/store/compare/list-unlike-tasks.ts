import type { ComparisonQuery } from '@/lib/results/compare/comparison'
import { chooseBenchmark, UNLIKE_PAGE_SIZE, type UnlikeList } from '@/lib/results/compare/overview'
import type { LeftOutTask } from '@/lib/results/schemas/comparison'
import type { Store } from '../store'
import { getComparison } from './get-comparison'

export interface UnlikeTasksRequest {
  benchmark: string | null
  list: UnlikeList
  /** From 1. */
  page: number
}

/** A page of the Tasks that an overview only counts. */
export async function listUnlikeTasks(
  store: Store,
  jobIds: readonly string[],
  query: ComparisonQuery,
  { benchmark, list, page }: UnlikeTasksRequest,
): Promise<LeftOutTask[]> {
  const { benchmarks } = await getComparison(store, jobIds, query)
  const all = chooseBenchmark(benchmarks, benchmark)?.[list] ?? []
  return all.slice((page - 1) * UNLIKE_PAGE_SIZE, page * UNLIKE_PAGE_SIZE)
}
