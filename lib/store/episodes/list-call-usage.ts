import { asc, eq } from 'drizzle-orm'
import { records } from '@/db/schema'
import type { ExecutionKey } from '@/lib/domain/recorder'
import { type Usage, usageOfCall } from '@/lib/domain/spend/usage'
import type { ModelCallRecord } from '@/lib/domain/trial/episode'
import { parseJson } from '@/lib/values/json'
import type { Page, PageRequest } from '../page'
import type { Store } from '../store'
import { inExecution } from './in-execution'
import { findTrial } from '../trials/trial-row'

export interface CallSpend extends Pick<ModelCallRecord, 'sequence' | 'turn' | 'duration_ms'> {
  failed: boolean
  by_subagent: boolean
  usage: Usage
}

/** What each model call of an execution used, in order. */
export async function listCallUsage(
  store: Store,
  key: ExecutionKey,
  { offset, limit }: PageRequest,
): Promise<Page<CallSpend>> {
  const trial = await findTrial(store, key.trial_id)
  const isCall = inExecution({ ...key, trial_id: trial.id }, eq(records.kind, 'model.call'))
  const rows = await store.db
    .select({ body: records.body })
    .from(records)
    .where(isCall)
    .orderBy(asc(records.sequence))
    .offset(offset)
    .limit(limit)
  const items = rows.map(({ body }) => {
    const call = parseJson(body) as ModelCallRecord
    const { sequence, turn, duration_ms, error, parent } = call
    return {
      sequence,
      turn,
      duration_ms,
      failed: error !== null,
      by_subagent: parent !== undefined,
      usage: usageOfCall(call),
    }
  })
  return { items, total: await store.db.$count(records, isCall) }
}
