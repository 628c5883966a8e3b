import type { PgDatabase } from 'drizzle-orm/pg-core'
import type { PostgresJsQueryResultHKT } from 'drizzle-orm/postgres-js'

/** A connection or a transaction. Within a transaction use only it: the embedded database has one session. */
export type Database = PgDatabase<PostgresJsQueryResultHKT>

export interface DatabaseConnection {
  db: Database
  close(): Promise<void>
}
