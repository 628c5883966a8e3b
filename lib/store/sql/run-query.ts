import { asc, eq, type SQL, sql } from 'drizzle-orm'
import type { QueryResult } from '@/db/query/messages'
import { withQueryDatabase } from '@/db/query/query-database'
import { jobs, trials } from '@/db/schema'
import { PROJECT_SETTING, type View, VIEWS, VIEWS_SCHEMA } from '@/db/views'
import { TrialbookError } from '@/lib/domain/errors'
import { countOf } from '@/lib/values/format'
import { batchesOf } from '@/lib/values/iterables'
import { findEvaluation } from '../jobs/job-row'
import { isAmongIds } from '../search'
import type { Store } from '../store'

/** Each read of the real database is short, so that a server's own are served between them. */
const TRIALS_AT_ONCE = 250
const TRIALS_OF_RECORDS_AT_ONCE = 25

export type { QueryResult }

interface QueryOptions {
  /** The views hold only these Jobs. By default, all of the project's. */
  jobs?: string[]
  timeoutSeconds: number
}

async function listJobIds(store: Store, typedIds?: string[]): Promise<string[]> {
  const found: { id: string }[] = []
  for (const typed of typedIds ?? []) found.push(await findEvaluation(store, typed))
  const rows = typedIds
    ? found
    : await store.db
        .select({ id: jobs.id })
        .from(jobs)
        .where(eq(jobs.project_id, store.projectId))
        .orderBy(asc(jobs.created_at))
  return [...new Set(rows.map(({ id }) => id))]
}

async function* partsOf({ db }: Store, { name, trialColumn }: View, jobIds: string[]): AsyncGenerator<SQL> {
  if (!trialColumn) return yield isAmongIds(sql`id`, jobIds)
  for (const jobId of jobIds) {
    const rows = await db
      .select({ id: trials.id })
      .from(trials)
      .where(eq(trials.job_id, jobId))
      .orderBy(asc(trials.position))
    const ids = rows.map(({ id }) => id)
    for (const batch of batchesOf(ids, name === 'records' ? TRIALS_OF_RECORDS_AT_ONCE : TRIALS_AT_ONCE))
      yield isAmongIds(sql.raw(trialColumn), batch)
  }
}

/** As a JSON list, which is not parsed on its way. */
function readPart({ db, projectId }: Store, view: string, columns: string[], part: SQL): Promise<string> {
  return db.transaction(async (tx) => {
    // The planner has no statistics on a new Job, and might read a whole table for each part.
    await tx.execute(
      sql`select set_config(${PROJECT_SETTING}, ${projectId}, true), set_config('enable_seqscan', 'off', true),
        set_config('enable_mergejoin', 'off', true), set_config('enable_hashjoin', 'off', true), set_config('jit', 'off', true)`,
    )
    const rows = await tx.execute<{ row: string }>(sql`select row_to_json(part)::text as row
      from (select ${sql.raw(`${columns} from ${VIEWS_SCHEMA}.${view}`)} where ${part}) part`)
    return `[${rows.map(({ row }) => row).join()}]`
  })
}

/**
 * The query never reaches the store. It runs in a temporary database, on a copy of the columns that it reads. So
 * whatever it does, it cannot write, see another table or project, or hold up a server.
 */
export async function runQuery(store: Store, query: string, options: QueryOptions): Promise<QueryResult> {
  const jobIds = await listJobIds(store, options.jobs)
  const timeLimit = (): AbortSignal => AbortSignal.timeout(options.timeoutSeconds * 1000)
  try {
    return await withQueryDatabase(store.home, async (ask) => {
      const needed = await ask('findColumns', [query], timeLimit())
      for (const view of VIEWS) {
        const columns = needed[view.name] ?? []
        if (columns.length === 0) continue
        let rows = '[]'
        // Each part is inserted while the next is read.
        for await (const part of partsOf(store, view, jobIds)) {
          const reading = readPart(store, view.name, columns, part)
          await Promise.all([reading, ask('insert', [view.name, rows])])
          rows = await reading
        }
        await ask('insert', [view.name, rows])
      }
      await ask('index', [])
      return ask('run', [query], timeLimit())
    })
  } catch (error) {
    if ((error as Error).name !== 'AbortError') throw error
    const time = countOf(options.timeoutSeconds, 'second')
    throw new TrialbookError('unavailable', `The query was stopped after ${time}. --timeout gives it longer.`)
  }
}
