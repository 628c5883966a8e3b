import { and, asc, eq, inArray, isNull } from 'drizzle-orm'
import { records, trials } from '@/db/schema'
import { fieldsOf, parseJson } from '@/lib/values/json'
import type { Store } from '../store'

/** A conversation opens with the system's message and the customer's. */
const OPENING_SEQUENCES = [1, 2]

/** By Task, what the customer said first, in the first attempt that holds it. */
export async function findOpenings({ db }: Store, jobId: string): Promise<Map<string, unknown>> {
  const rows = await db
    .select({ task: trials.task, body: records.body })
    .from(records)
    .innerJoin(trials, eq(trials.id, records.trial_id))
    .where(
      and(
        eq(trials.job_id, jobId),
        inArray(records.sequence, OPENING_SEQUENCES),
        eq(records.kind, 'message'),
        isNull(records.turn),
      ),
    )
    .orderBy(asc(trials.attempt))
  const openings = new Map<string, unknown>()
  for (const { task, body } of rows) {
    const { role, content } = fieldsOf(parseJson(body))
    if (role === 'user' && !openings.has(task)) openings.set(task, content)
  }
  return openings
}
