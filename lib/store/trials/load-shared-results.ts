import { and, min, type SQL, sql } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { trials, verifierResults } from '@/db/schema'
import { withoutNestedLoops } from '../without-nested-loops'
import { isOfJob, SELECTED_RESULTS } from './matching-trials'

type ResultRow = typeof verifierResults.$inferSelect

interface SharedResult<Name extends keyof ResultRow> {
  shared: Pick<ResultRow, Name>
  /** Of the Trials that got it. */
  positions: number[]
}

/**
 * Some columns of the selected results of a Job's Trials, in the order of each Task's Verifiers. Most results are
 * alike, so a row for each distinct one is far less to send than one for each Trial and Verifier.
 */
export async function loadSharedResults<Name extends keyof ResultRow>(
  db: Database,
  jobId: string,
  names: readonly Name[],
  condition?: SQL,
): Promise<SharedResult<Name>[]> {
  const columns = Object.fromEntries(names.map((name) => [name, verifierResults[name]]))
  const rows = await withoutNestedLoops(db, async (tx) => {
    // The planner expects few rows of the join, and would sort them all to group them.
    await tx.execute(sql`set local enable_sort = off`)
    return tx
      .select({
        ...columns,
        place: verifierResults.position,
        first: min(trials.position),
        positions: sql<number[]>`to_json(array_agg(${trials.position}))`,
      })
      .from(trials)
      .innerJoin(verifierResults, SELECTED_RESULTS)
      .where(and(isOfJob(trials.job_id, jobId), condition))
      .groupBy(verifierResults.position, ...Object.values(columns))
  })
  return rows
    .sort((a, b) => a.place - b.place || a.first! - b.first!)
    .map(({ place, first, positions, ...shared }) => ({ shared: shared as Pick<ResultRow, Name>, positions }))
}
