import { and, asc, eq, inArray, sql } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { executions, records, trials } from '@/db/schema'
import { AUDITABLE_STATUSES } from '@/lib/domain/reviews/audit'
import type { LeftOut } from '@/lib/domain/reviews/audit-request'
import { isUnderWay } from '@/lib/domain/trial/status'
import { toText } from '@/lib/values/json'
import { inChunks } from '../recorder/bulk'
import { matchingTrials, type ResolvedFilter } from '../trials/matching-trials'

interface TrialSurvey {
  matching: number
  /** The Trials that can be sent, in the order planned. */
  sendable: { trial_id: string; agent: string; score: number | null }[]
  left_out: LeftOut
  /** Those that finished with no transcript and no answer. */
  empty_ids: string[]
}

const LAST_EXECUTION = sql`${trials.executions} - 1`
const LAST_RECORDS = and(eq(records.trial_id, trials.id), eq(records.execution_id, LAST_EXECUTION))

async function findUnanswered(db: Database, trialIds: string[]): Promise<Set<string>> {
  const unanswered = new Set<string>()
  for (const ids of inChunks(trialIds)) {
    const rows = await db
      .select({ id: trials.id, result: executions.result })
      .from(trials)
      .innerJoin(
        executions,
        and(eq(executions.trial_id, trials.id), eq(executions.execution_id, LAST_EXECUTION)),
      )
      .where(inArray(trials.id, ids))
    for (const { id, result } of rows) if (toText(result.output ?? '').trim() === '') unanswered.add(id)
  }
  return unanswered
}

/** Sorts the Trials that match into those that a person can grade and those that are left out. */
export async function surveyTrials(
  db: Database,
  jobId: string,
  filter: ResolvedFilter,
): Promise<TrialSurvey> {
  const rows = await db
    .select({
      id: trials.id,
      agent: trials.agent,
      status: trials.status,
      score: trials.score,
      hasRecords: sql<boolean>`exists (select from ${records} where ${LAST_RECORDS})`,
    })
    .from(trials)
    .where(matchingTrials(jobId, filter))
    .orderBy(asc(trials.position))
  const whole = rows.filter(({ status }) => AUDITABLE_STATUSES.includes(status))
  const unrecorded = whole.filter(({ hasRecords }) => !hasRecords).map(({ id }) => id)
  const empty = await findUnanswered(db, unrecorded)
  const unfinished = rows.filter(({ status }) => isUnderWay(status)).length
  return {
    matching: rows.length,
    sendable: whole.flatMap(({ id, agent, score }) => (empty.has(id) ? [] : { trial_id: id, agent, score })),
    left_out: { unfinished, broken: rows.length - whole.length - unfinished, empty: empty.size },
    empty_ids: [...empty],
  }
}
