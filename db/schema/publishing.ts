import { integer, pgTable, primaryKey, unique } from 'drizzle-orm/pg-core'
import { cleanText, document, keyText } from '../columns'
import { executionKey, jobs } from './record'

/** Only these take the worker API's writes. Every other Job has a writer of its own. */
export const publishedJobs = pgTable('published_jobs', {
  job_id: keyText()
    .primaryKey()
    .references(() => jobs.id, { onDelete: 'cascade' }),
})

/** Tells a repeat from another client's execution of the same Trial. */
export const executionKeys = pgTable(
  'execution_keys',
  { ...executionKey, key: cleanText().notNull() },
  (table) => [
    primaryKey({ columns: [table.trial_id, table.execution_id] }),
    unique().on(table.trial_id, table.key),
  ],
)

/** A log comes in pieces, which wait here until their execution ends and they become an artifact. */
export const logChunks = pgTable(
  'log_chunks',
  {
    ...executionKey,
    file: cleanText().notNull(),
    first_line: integer().notNull(),
    chunk: document().$type<string>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.trial_id, table.execution_id, table.file, table.first_line] })],
)
