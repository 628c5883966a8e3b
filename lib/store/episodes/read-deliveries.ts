import { and, eq } from 'drizzle-orm'
import { executions } from '@/db/schema'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { type Delivery, DeliverySearch } from '@/lib/viewing/delivery'
import type { Store } from '../store'
import { readCalls } from './read-calls'

/** How far past a page the search goes for an observation that no request has held so far. */
const MAX_CALLS = 100
const MAX_LENGTH = 8_000_000

/** Checked first, so that a long episode without model calls is not searched again for each page. */
async function endedWithoutCalls(store: Store, { trial_id, execution_id }: ExecutionKey): Promise<boolean> {
  const [row] = await store.db
    .select({ result: executions.result })
    .from(executions)
    .where(and(eq(executions.trial_id, trial_id), eq(executions.execution_id, execution_id)))
  return row?.result.usage.calls === 0
}

/** What became of each observation in a page, by its sequence. */
export async function findDeliveries(
  store: Store,
  key: ExecutionKey,
  page: EpisodeRecord[],
): Promise<Map<number, Delivery>> {
  const search = new DeliverySearch()
  for (const record of page) search.add(record)
  if (search.isDone) return search.finish()
  const hasCall = page.some(({ kind }) => kind === 'model.call')
  if (!hasCall && (await endedWithoutCalls(store, key))) return search.finish({ state: 'no_calls' })
  const spent = { calls: 0, length: 0 }
  for await (const { call, length } of readCalls(store, key, 'after', page.at(-1)?.sequence ?? 0)) {
    search.add(call)
    if (search.isDone) break
    spent.calls += 1
    spent.length += length
    if (spent.calls >= MAX_CALLS || spent.length >= MAX_LENGTH) {
      return search.finish({ state: 'not_found_by', record: call.sequence })
    }
  }
  return search.finish()
}
