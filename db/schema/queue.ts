import { boolean, integer, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core'
import type { Halt, QueuedRun } from '@/lib/domain/job/queued-run'
import type { SpendReading } from '@/lib/domain/spend/spend-cap'
import { cleanText, document, instant, keyText } from '../columns'
import { jobId, jobs } from './record'

/** A Job's latest run on the queue. The row outlives the run, so that the Job can be run again. */
export const queuedRuns = pgTable('queued_runs', {
  job_id: keyText()
    .primaryKey()
    .references(() => jobs.id, { onDelete: 'cascade' }),
  request: document().$type<QueuedRun>().notNull(),
  /** Over all of the Job's runs. It is kept up only under a cap. */
  spent: document().$type<SpendReading>().notNull(),
  halt: document().$type<Halt>(),
})

/** One unit of a Job's concurrency, which plays one execution at a time. The table and one column keep their stored names. */
export const slots = pgTable(
  'seats',
  {
    job_id: jobId,
    number: integer().notNull(),
    /** The pg-boss message that offers the slot to one worker. A slot that is offered again gets a new one. */
    message_id: uuid('ticket').notNull(),
    /** Null until a worker takes the slot. A Trial keeps its slot through its retries. */
    trial_id: keyText(),
    /** Null unless an execution is under way. */
    worker_id: text(),
    retries_left: integer().notNull(),
    /** How often the Trial has lost its worker. */
    losses: integer().notNull(),
    alone: boolean().notNull(),
    model_free: boolean().notNull(),
  },
  (table) => [primaryKey({ columns: [table.job_id, table.number] })],
)

/** A worker serves every project. */
export const workers = pgTable('workers', {
  id: text().primaryKey(),
  host: cleanText().notNull(),
  pid: integer().notNull(),
  concurrency: integer().notNull(),
  draining: boolean().notNull(),
  started_at: instant().notNull(),
  heartbeat_at: instant().notNull(),
})

/** Why a worker leaves a Job to the others. */
export const declines = pgTable(
  'declines',
  {
    job_id: jobId,
    worker_id: text()
      .notNull()
      .references(() => workers.id, { onDelete: 'cascade' }),
    reason: cleanText().notNull(),
  },
  (table) => [primaryKey({ columns: [table.job_id, table.worker_id] })],
)
