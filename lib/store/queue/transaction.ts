import { not, sql } from 'drizzle-orm'
import { workers } from '@/db/schema'
import { IS_WORKER_ALIVE } from './workers'
import type { Store } from '../store'

const SESSION_PREFIX = 'trialbook worker '

/** A worker's transactions are named after it, so that others can end them. */
export function inTransaction<Result>(
  store: Store & { workerId?: string },
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  return store.db.transaction(async (db) => {
    if (store.workerId)
      await db.execute(sql`select set_config('application_name', ${SESSION_PREFIX + store.workerId}, true)`)
    return work({ ...store, db })
  })
}

/** A worker that froze or was cut off within a transaction still holds its Job's lock, and no timeout covers every such moment. */
export async function endSilentWorkersTransactions({ db }: Store): Promise<void> {
  await db.execute(sql`
    select pg_terminate_backend(session.pid) from pg_stat_activity session
    join ${workers} on session.application_name = ${SESSION_PREFIX} || ${workers.id}
    where session.usename = current_user and ${not(sql`(${IS_WORKER_ALIVE})`)}`)
}
