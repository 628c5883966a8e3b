import { and, count, countDistinct, desc, isNotNull, type SQL, sql } from 'drizzle-orm'
import type { PgColumn } from 'drizzle-orm/pg-core'
import { tasks, trials, verifierResults } from '@/db/schema'
import type { Outcome, Verdict } from '@/lib/domain/assessment'
import type { FailureCode, StopReason } from '@/lib/domain/execution'
import { searchedText, type TrialFilter } from '@/lib/domain/trial-filter'
import type { Store } from '../store'
import { FAILED_RESULTS, matchingTrials, TASK_OF_TRIAL } from '../trials/matching-trials'

/** Of Tasks, tags and the like, only the commonest are offered. */
export const MAX_CHOICES = 200

export interface Choice<Value extends string = string> {
  value: Value
  count: number
}

/** How many Trials each choice would leave, with the rest of the filter as it is. Commonest first. */
export interface FilterChoices {
  verdict: Choice<Verdict>[]
  outcome: Choice<Outcome>[]
  stop: Choice<StopReason>[]
  error: Choice<FailureCode>[]
  agent: Choice[]
  /** Empty where there are too many to choose from. */
  task: Choice[]
  tag: Choice[]
  failing: Choice[]
  retried: number
  awaiting: number
}

type Condition = SQL | undefined

export function countValues<Value extends string>(
  { db }: Store,
  column: PgColumn,
  condition: Condition,
): Promise<Choice<Value>[]> {
  return db
    .select({ value: sql<Value>`${column}`, count: count() })
    .from(trials)
    .where(and(condition, isNotNull(column)))
    .groupBy(column)
    .orderBy(desc(count()), column)
    .limit(MAX_CHOICES + 1)
}

function countTags({ db }: Store, condition: Condition): Promise<Choice[]> {
  const tag = sql<string>`tag`
  return db
    .select({ value: tag, count: countDistinct(trials.id) })
    .from(trials)
    .innerJoin(tasks, TASK_OF_TRIAL)
    .innerJoin(sql`unnest(${tasks.tags}) as tag`, sql`true`)
    .where(condition)
    .groupBy(tag)
    .orderBy(desc(countDistinct(trials.id)), tag)
    .limit(MAX_CHOICES)
}

export function countFailing({ db }: Store, condition: Condition): Promise<Choice[]> {
  const name = verifierResults.verifier_name
  return db
    .select({ value: name, count: countDistinct(trials.id) })
    .from(trials)
    .innerJoin(verifierResults, FAILED_RESULTS)
    .where(condition)
    .groupBy(name)
    .orderBy(desc(countDistinct(trials.id)), name)
    .limit(MAX_CHOICES)
}

/** Text is searched once, and each count then starts from what was found. */
async function foundBySearch({ db }: Store, jobId: string, q: string | null): Promise<Condition> {
  if (q === null) return undefined
  const found = await db.select({ id: trials.id }).from(trials).where(matchingTrials(jobId, { q }))
  return sql`${trials.id} = any(string_to_array(${found.map(({ id }) => id).join()}, ','))`
}

export async function countChoices(store: Store, jobId: string, filter: TrialFilter): Promise<FilterChoices> {
  const found = await foundBySearch(store, jobId, searchedText(filter))
  const changed = (change: TrialFilter): Condition =>
    and(found, matchingTrials(jobId, { ...filter, ...change, q: null }))
  const task = await countValues(store, trials.task, changed({ task: null }))
  return {
    verdict: await countValues(store, trials.verdict, changed({ verdict: null })),
    outcome: await countValues(store, trials.outcome, changed({ outcome: null })),
    stop: await countValues(store, trials.stop_reason, changed({ stop: null })),
    error: await countValues(store, trials.error_code, changed({ error: null })),
    agent: await countValues(store, trials.agent, changed({ agent: null })),
    task: task.length > MAX_CHOICES ? [] : task,
    tag: await countTags(store, changed({ tag: null })),
    failing: await countFailing(store, changed({ failing: null })),
    retried: await store.db.$count(trials, changed({ retried: true })),
    awaiting: await store.db.$count(trials, changed({ awaiting: true })),
  }
}
