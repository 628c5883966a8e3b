import { and, eq, type SQL } from 'drizzle-orm'
import { records } from '@/db/schema'
import type { ExecutionKey } from '@/lib/domain/recorder'

/** The records of an execution that meet the conditions. The key holds a whole id, of a Trial found in the caller's project. */
export function inExecution(key: ExecutionKey, ...conditions: (SQL | undefined)[]): SQL | undefined {
  return and(eq(records.trial_id, key.trial_id), eq(records.execution_id, key.execution_id), ...conditions)
}
