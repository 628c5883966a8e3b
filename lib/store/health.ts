import { sql } from 'drizzle-orm'
import { TrialbookError } from '@/lib/domain/errors'
import type { Store } from './store'

export async function checkHealth({ db }: Store): Promise<{ status: 'ok' }> {
  try {
    await db.execute(sql`select 1`)
    return { status: 'ok' }
  } catch (cause) {
    throw new TrialbookError('unavailable', 'The database does not answer.', { cause })
  }
}
