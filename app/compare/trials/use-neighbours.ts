import { useRead } from '@/app/_lib/use-read'
import type { AlignedTrial, NeighbouringTasks } from '@/lib/page-api/answers'
import { DIFFERENCES_PER_PAGE } from '@/lib/page-api/paging'
import { read } from '@/lib/page-api/read'
import { sideKey } from '@/lib/results/compare/side'
import { loadView, queryOf, serializeView } from '../search-params'

function keyOf({ job, trial }: AlignedTrial): string {
  return sideKey(job.id, trial.agent)
}

interface Neighbours {
  tasks: NeighbouringTasks | undefined
  /** The query of the comparison that these two are from, at the page that lists their Task. */
  comparison: string
}

/** The list is the one that led here or, with none, every Task that the two Agents share. */
export function useNeighbours(left: AlignedTrial, right: AlignedTrial, from: string | null): Neighbours {
  const job = [...new Set([left.job.id, right.job.id])]
  const view = loadView(from ?? serializeView({ job, baseline: keyOf(left), show: 'all' }))
  const pair = view.pair ?? keyOf(right)
  // The list names a Task as its candidate's Job does.
  const { task } = (keyOf(left) === pair ? left : right).trial
  const asked = { job_ids: view.job, query: queryOf(view), pair, show: view.show, task }
  const { data } = useRead(read('neighbouringTasks', asked), { version: 0, showsRefusal: true })
  const page = data?.place ? Math.ceil(data.place / DIFFERENCES_PER_PAGE) : view.page
  return { tasks: data, comparison: serializeView({ ...view, pair, page }) }
}
