import { describeRuns, type EvalRun } from '@/lib/results/eval-runs'
import { groupBy } from '@/lib/results/group'
import type { JobQuery } from '@/lib/viewing/job-query'
import { differOnlyInInstructions } from '../compare/instructions'
import type { Page, PageRequest } from '../page'
import type { Store } from '../store'
import { arrangeAll, conditionOf, summarize } from './list-jobs'

/** More would not read as separate marks. */
const MAX_RUNS = 30

interface ListedEval {
  name: string
  jobs: number
  /** The latest of them, oldest first. */
  runs: EvalRun[]
}

/** The Jobs that the query matches, by eval. The eval that ran last comes first. */
export async function listEvals(
  store: Store,
  { offset, limit, ...query }: PageRequest & JobQuery,
): Promise<Page<ListedEval>> {
  const jobs = await arrangeAll(store, conditionOf(store, query), { status: query.status })
  const evals = [...groupBy(jobs, ({ eval_name }) => eval_name)]
  const items: ListedEval[] = []
  for (const [name, own] of evals.slice(offset, offset + limit)) {
    const latest = await summarize(store, own.slice(0, MAX_RUNS).reverse())
    const runs = await describeRuns(latest, (one, other) => differOnlyInInstructions(store, one, other))
    items.push({ name, jobs: own.length, runs })
  }
  return { items, total: evals.length }
}
