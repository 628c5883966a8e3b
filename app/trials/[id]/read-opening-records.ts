import type { Preloaded } from '@/app/_lib/use-server-data'
import { stringifyJson } from '@/lib/domain/values/json'
import { pageOf } from '@/lib/domain/viewing/timeline'
import { listTimelineEntries } from '@/lib/store/episodes/read-records'
import type { Store } from '@/lib/store/store'
import type { TrialDetail } from '@/lib/store/trials/get-trial'
import { executionUrls } from '../urls'
import { shownExecution, type TrialParams } from './search-params'

/**
 * The records that the timeline opens at, as the text that their route sends: React would not carry a lone surrogate
 * over. Only of an ended execution, since Back shows a page's props again and they must not have aged.
 */
export async function readOpeningRecords(
  store: Store,
  detail: TrialDetail,
  params: TrialParams,
): Promise<Preloaded<string> | null> {
  const execution = shownExecution(detail, params)
  if (params.tab !== 'timeline' || !execution?.result) return null
  const { execution_id, record_count } = execution
  const sequence = params.record ?? 1
  if (sequence < 1 || sequence > record_count) return null
  const range = pageOf(sequence, record_count)
  const entries = await listTimelineEntries(store, { trial_id: detail.trial.id, execution_id }, range)
  return { url: executionUrls(detail.trial.id, execution_id).records(range), data: stringifyJson(entries) }
}
