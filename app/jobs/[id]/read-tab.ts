import { pageRequest } from '@/app/_lib/paging'
import { listEvents, type LoggedEvent } from '@/lib/store/jobs/list-events'
import { listTaskRows, type TaskRow } from '@/lib/store/jobs/list-task-rows'
import type { Page } from '@/lib/store/page'
import type { Store } from '@/lib/store/store'
import { listTrials } from '@/lib/store/trials/list-trials'
import type { StoredTrial } from '@/lib/store/trials/trial-row'
import type { JobParams } from './search-params'

export type TabData =
  | ({ tab: 'tasks' | 'pins' } & Page<TaskRow>)
  | ({ tab: 'trials' } & Page<StoredTrial>)
  | ({ tab: 'events' } & Page<LoggedEvent>)

/** The rows under the tab that the URL names. */
export async function readTab(
  store: Store,
  jobId: string,
  { tab, page, ...filter }: JobParams,
): Promise<TabData> {
  const request = pageRequest(page)
  if (tab === 'trials') return { tab, ...(await listTrials(store, jobId, { ...request, ...filter })) }
  if (tab === 'events') return { tab, ...(await listEvents(store, jobId, request)) }
  return { tab, ...(await listTaskRows(store, jobId, request)) }
}
