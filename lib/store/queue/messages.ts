import { DrizzleQueryError, sql } from 'drizzle-orm'
import { fromDrizzle, type Db, PgBoss } from 'pg-boss'
import type { Database } from '@/db/database'
import { WORKER_SILENCE_SECONDS } from '@/lib/domain/job/queued-run'

/** The names of the two queues are stored data. */
const MESSAGES = 'tickets'
/** pg-boss moves a message here when its holder has gone silent. */
const LOST_MESSAGES = 'lost-tickets'
const YEAR_SECONDS = 365 * 24 * 3600
const LONGEST_HOLD_SECONDS = 14 * 24 * 3600

/** Offers one slot of a Job. The worker that takes it plays the slot's executions. */
export interface SlotMessage {
  id: string
  projectId: string
  jobId: string
  run: number
  alone: boolean
}

/** A resumed Job is another run, which a worker that declined the last one looks at anew. */
export function runKey({ jobId, run }: Pick<SlotMessage, 'jobId' | 'run'>): string {
  return `${jobId}:${run}`
}

/** drizzle turns off the driver's own encoding of dates and JSON. */
function encode(value: unknown): unknown {
  if (value instanceof Date) return value.toISOString()
  return value && typeof value === 'object' && !Array.isArray(value) ? JSON.stringify(value) : value
}

async function execute(db: Database, text: string, values: unknown[] = []): ReturnType<Db['executeSql']> {
  if (values.length > 0) return fromDrizzle(db, sql).executeSql(text, values.map(encode))
  // A script with its own transaction needs a connection to itself, and a rollback if it fails.
  const results = /^\s*BEGIN;/.test(text)
    ? await db.transaction((tx) => tx.execute(sql.raw(text)))
    : await db.execute(sql.raw(text))
  return { rows: results.flat() }
}

/** Lets pg-boss work through our connection or transaction, so that one driver reaches both databases. */
function through(db: Database): Db {
  return {
    executeSql: (text, values) =>
      execute(db, text, values).catch((error) => {
        // pg-boss reads the database's own error, such as to see that another process has just made its tables.
        throw error instanceof DrizzleQueryError ? error.cause : error
      }),
  }
}

/** All that we ask of pg-boss: to hand each message to one worker, and to notice when that one is gone. */
export class SlotMessages {
  private constructor(private readonly boss: PgBoss) {}

  static async open(db: Database, onError: (error: unknown) => void): Promise<SlotMessages> {
    const boss = new PgBoss({
      db: through(db),
      schedule: false,
      registerInstance: false,
      reindex: false,
      monitorVacuum: false,
      superviseIntervalSeconds: 2,
      monitorIntervalSeconds: 2,
    })
    boss.on('error', onError)
    await boss.start()
    await boss.createQueue(LOST_MESSAGES, { retentionSeconds: YEAR_SECONDS })
    await boss.createQueue(MESSAGES, {
      deadLetter: LOST_MESSAGES,
      retryLimit: 0,
      heartbeatSeconds: WORKER_SILENCE_SECONDS,
      expireInSeconds: LONGEST_HOLD_SECONDS,
      retentionSeconds: YEAR_SECONDS,
      deleteAfterSeconds: 3600,
    })
    return new SlotMessages(boss)
  }

  /** The highest priority is taken first, and then the oldest. */
  async send(tx: Database, messages: readonly (SlotMessage & { priority: number })[]): Promise<void> {
    if (messages.length === 0) return
    const jobs = messages.map(({ priority, ...data }) => ({
      id: data.id,
      data,
      priority,
      group: { id: runKey(data) },
    }))
    await this.boss.insert(MESSAGES, jobs, { db: through(tx) })
  }

  async withdraw(tx: Database, ids: string[]): Promise<void> {
    if (ids.length > 0) await this.boss.deleteJob(MESSAGES, ids, { db: through(tx) })
  }

  async take(count: number, exceptRuns: string[]): Promise<SlotMessage[]> {
    const options = { batchSize: count, ignoreGroups: exceptRuns }
    return (await this.boss.fetch<SlotMessage>(MESSAGES, options)).map(({ data }) => data)
  }

  async renew(ids: string[]): Promise<void> {
    if (ids.length > 0) await this.boss.touch(MESSAGES, ids)
  }

  /** The message stays lost unless the transaction commits. */
  async takeLost(tx: Database): Promise<SlotMessage | undefined> {
    const db = through(tx)
    const [lost] = await this.boss.fetch<SlotMessage>(LOST_MESSAGES, { db })
    if (lost) await this.boss.deleteJob(LOST_MESSAGES, lost.id, { db })
    return lost?.data
  }

  close(): Promise<void> {
    return this.boss.stop({ graceful: false })
  }
}
