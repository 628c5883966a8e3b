import { once } from 'node:events'
import { sql } from 'drizzle-orm'
import { TrialbookError } from '@/lib/domain/errors'
import type { Store } from './store'

const TIME_LIMIT_MS = 3_000

/** A frozen database never refuses, so silence counts as a failure too. */
export async function checkHealth({ db }: Store): Promise<{ status: 'ok' }> {
  const limit = AbortSignal.timeout(TIME_LIMIT_MS)
  try {
    await Promise.race([db.execute(sql`select 1`), once(limit, 'abort').then(() => limit.throwIfAborted())])
    return { status: 'ok' }
  } catch (cause) {
    throw new TrialbookError('unavailable', 'The database does not answer.', { cause })
  }
}
