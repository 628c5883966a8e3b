import { asc, desc, eq, gt, lt } from 'drizzle-orm'
import { records } from '@/db/schema'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { ModelCallRecord } from '@/lib/domain/trial/episode'
import { parseJson } from '@/lib/values/json'
import type { Store } from '../store'
import { inExecution } from './in-execution'

const FIRST_BATCH = 2
const LARGEST_BATCH = 128

/**
 * The model calls after or before a record, nearest first. Most readers stop at the first, so batches start small.
 * The key must hold the whole id of a Trial that was found in this project.
 */
export async function* readCalls(
  store: Store,
  key: ExecutionKey,
  direction: 'after' | 'before',
  sequence: number,
): AsyncGenerator<{ call: ModelCallRecord; length: number }> {
  const [beyond, order] = direction === 'after' ? [gt, asc] : [lt, desc]
  for (let size = FIRST_BATCH, last = sequence; ; size = Math.min(size * 2, LARGEST_BATCH)) {
    const rows = await store.db
      .select({ body: records.body })
      .from(records)
      .where(inExecution(key, eq(records.kind, 'model.call'), beyond(records.sequence, last)))
      .orderBy(order(records.sequence))
      .limit(size)
    for (const { body } of rows) {
      const call = parseJson(body) as ModelCallRecord
      last = call.sequence
      yield { call, length: body.length }
    }
    if (rows.length < size) return
  }
}
