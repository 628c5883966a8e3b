import { sql } from 'drizzle-orm'
import type { Database } from '@/db/database'

/**
 * For a query that joins all of a Job's rows in one table to those in another, each named by its `job_id`. The planner
 * takes a Job that is newer than its statistics to be small, and would compare every pair of rows.
 */
export function withoutNestedLoops<Result>(
  db: Database,
  read: (tx: Database) => Promise<Result>,
): Promise<Result> {
  return db.transaction(async (tx) => {
    await tx.execute(sql`set local enable_nestloop = off`)
    return read(tx)
  })
}
