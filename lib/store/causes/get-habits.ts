import { and, type Column, eq, isNotNull, type SQL, sql } from 'drizzle-orm'
import { executions, records, trials } from '@/db/schema'
import type { Habit } from '@/lib/results/causes/cause'
import { type Actions, findHabits } from '@/lib/results/causes/habits'
import { toText } from '@/lib/values/json'
import { updateOutdatedRecords } from '../episodes/update-outdated'
import { cachedForJob } from '../jobs/job-cache'
import { findJob } from '../jobs/job-row'
import type { Store } from '../store'
import { isOfJob } from '../trials/matching-trials'
import { withoutNestedLoops } from '../without-nested-loops'

/** A column of an execution's records of one kind, in order and with spaces between. */
function listOf(column: Column, kind: 'environment.step' | 'model.call'): SQL<string | null> {
  return sql`string_agg(${column}::text, ' ' order by ${records.sequence}) filter (where ${records.kind} = ${kind})`
}

/**
 * By Trial and execution. A model's calls say best what was asked for, and steps what came of it. An Agent that runs
 * its own tools has no steps, and one without a model has no calls.
 */
async function loadActions({ db }: Store, jobId: string): Promise<Map<string, Actions>> {
  const { trial_id, execution_id, action_digest, action_failed } = records
  const rows = await db
    .select({
      trial_id,
      execution_id,
      digests: sql<
        string | null
      >`coalesce(${listOf(action_digest, 'model.call')}, ${listOf(action_digest, 'environment.step')})`,
      errors: sql<
        string | null
      >`coalesce(${listOf(action_failed, 'environment.step')}, ${listOf(action_failed, 'model.call')})`,
    })
    .from(records)
    .where(and(isOfJob(records.job_id, jobId), sql`${records.kind} in ('environment.step', 'model.call')`))
    .groupBy(trial_id, execution_id)
  return new Map(
    rows.map(({ trial_id, execution_id, digests, errors }) => [
      `${trial_id} ${execution_id}`,
      { digests: digests?.split(' ') ?? [], errors: errors?.split(' ').map((each) => each === 'true') ?? [] },
    ]),
  )
}

/** Among all of a Job's Trials, or `only` some. */
export async function countHabits(store: Store, jobId: string, only?: ReadonlySet<string>): Promise<Habit[]> {
  await updateOutdatedRecords(store, { jobId })
  const actions = await loadActions(store, jobId)
  const { id, agent, verdict, outcome } = trials
  // Only a result whose text may hold an empty answer is read.
  const mayBeEmpty = sql`${executions.result} !~ '"output":' or ${executions.result} ~ '"output":(null|"( |\\\\[nrt])*")'`
  const result = sql`case when ${mayBeEmpty} then ${executions.result} end`.mapWith(executions.result)
  const rows = await withoutNestedLoops(store.db, (tx) =>
    tx
      .select({ id, agent, verdict, outcome, execution_id: executions.execution_id, result })
      .from(trials)
      .innerJoin(
        executions,
        and(
          eq(executions.job_id, trials.job_id),
          eq(executions.trial_id, id),
          eq(executions.execution_id, sql`${trials.executions} - 1`),
        ),
      )
      .where(and(isOfJob(trials.job_id, jobId), isNotNull(verdict))),
  )
  const all = rows.map((row) => ({
    ...row,
    actions: actions.get(`${row.id} ${row.execution_id}`) ?? null,
    hasAnswer: !row.result || toText(row.result.output).trim() !== '',
  }))
  return findHabits(all, only && all.filter((trial) => only.has(trial.id)))
}

export async function getHabits(store: Store, jobId: string): Promise<Habit[]> {
  const job = await findJob(store, jobId)
  return cachedForJob(store, job, { name: 'habits', make: () => countHabits(store, job.id) })
}
