import { setTimeout as sleep } from 'node:timers/promises'
import type { PGlite } from '@electric-sql/pglite'
import type { Session } from './session'

/** Autovacuum's threshold for analysing: 50 rows and a tenth of the table. */
const MANY_ROWS = '50 + 0.1 * reltuples'

/**
 * Also the catalogue, where each analysis leaves dead rows, and the side tables that hold long values. New rows count
 * only outside those, where a vacuum would write every page again and speed up no query.
 */
const FIND_DUE_VACUUMS = `
  select format('vacuum (process_toast false) %s', relid::regclass) as statement
  from pg_stat_all_tables join pg_class on pg_class.oid = relid
  where relkind <> 'p' and n_dead_tup + case relkind when 't' then 0 else n_ins_since_vacuum end > ${MANY_ROWS}`

const FIND_DUE_ANALYSES = `
  select format('analyze %s', relid::regclass) as statement
  from pg_stat_user_tables join pg_class on pg_class.oid = relid
  where n_mod_since_analyze > ${MANY_ROWS}`

const MAX_WAL_BYTES = 32 * 1024 * 1024
const FIND_DUE_CHECKPOINT = `
  select 'checkpoint' as statement from pg_control_checkpoint() where pg_current_wal_lsn() - redo_lsn > ${MAX_WAL_BYTES}`

async function withLease<Result>(
  session: Session,
  action: (engine: PGlite) => Promise<Result>,
): Promise<Result> {
  const lease = await session.acquire()
  const result = await action(lease.engine).finally(lease.end)
  // The engine blocks the event loop, so waiting clients' messages have not been read yet.
  await sleep(1)
  await lease.waitForOthers()
  return result
}

/** PGlite has no background processes, so this does their work. Clients are served between the tables. */
export async function maintain(session: Session): Promise<void> {
  await withLease(session, (engine) => engine.exec('select pg_stat_force_next_flush()'))
  for (const findDue of [FIND_DUE_VACUUMS, FIND_DUE_ANALYSES, FIND_DUE_CHECKPOINT]) {
    const { rows } = await withLease(session, (engine) => engine.query<{ statement: string }>(findDue))
    for (const { statement } of rows) await withLease(session, (engine) => engine.exec(statement))
  }
}
