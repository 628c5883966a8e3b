import { and, count, desc, type SQL, sql, sum } from 'drizzle-orm'
import { tasks, trials, verifierResults } from '@/db/schema'
import type { Outcome, Verdict } from '@/lib/domain/assessment'
import type { FailureCode, StopReason } from '@/lib/domain/execution'
import { groupBy } from '@/lib/results/group'
import type { Store } from '../store'
import {
  AWAITS_REVIEW,
  FAILED_RESULTS,
  MAY_HAVE_FAILED,
  TASK_OF_TRIAL,
  WAS_RETRIED,
} from '../trials/matching-trials'
import type { TrialSearch } from '../trials/search-trials'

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

type Facet = 'verdict' | 'outcome' | 'stop' | 'error' | 'agent'

/** How many Trials are alike in all of these. */
type Combination = { [Key in Facet]: FilterChoices[Key][number]['value'] | null } & {
  retried: boolean
  awaiting: boolean
  count: number
}

/** A Job has few of them, so one scan serves every facet. */
export function countCombinations({ db }: Store, condition: Condition): Promise<Combination[]> {
  const { verdict, outcome, stop_reason: stop, error_code: error, agent } = trials
  const alike = { verdict, outcome, stop, error, agent, retried: WAS_RETRIED, awaiting: AWAITS_REVIEW }
  return db
    .select({ ...alike, count: count() })
    .from(trials)
    .where(condition)
    .groupBy(...Object.values(alike))
}

function sumCounts(combinations: readonly Combination[]): number {
  return combinations.reduce((total, { count }) => total + count, 0)
}

function commonestFirst<Value extends string>(choices: Choice<Value>[]): Choice<Value>[] {
  return choices.sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1))
}

export function choicesOf<Key extends Facet>(
  combinations: readonly Combination[],
  facet: Key,
): FilterChoices[Key] {
  const groups = groupBy(combinations, (combination): string | null => combination[facet])
  const choices = [...groups].flatMap(([value, alike]) =>
    value === null ? [] : { value, count: sumCounts(alike) },
  )
  return commonestFirst(choices).slice(0, MAX_CHOICES) as FilterChoices[Key]
}

/** In the order of the index, which lets the database stop as soon as there are too many. */
async function countTasks({ db }: Store, condition: Condition): Promise<Choice[]> {
  const choices = await db
    .select({ value: trials.task, count: count() })
    .from(trials)
    .where(condition)
    .groupBy(trials.task)
    .orderBy(trials.task)
    .limit(MAX_CHOICES + 1)
  return choices.length > MAX_CHOICES ? [] : commonestFirst(choices)
}

function countTags({ db }: Store, condition: Condition): Promise<Choice[]> {
  const lists = db
    .select({ tags: tasks.tags, trials: count().as('trials') })
    .from(trials)
    .innerJoin(tasks, TASK_OF_TRIAL)
    .where(condition)
    .groupBy(tasks.tags)
    .as('lists')
  const tag = sql<string>`tag`
  const total = sum(lists.trials).mapWith(Number)
  return db
    .select({ value: tag, count: total })
    .from(lists)
    .innerJoin(sql`lateral (select distinct unnest(${lists.tags}) as tag) as tags`, sql`true`)
    .groupBy(tag)
    .orderBy(desc(total), tag)
    .limit(MAX_CHOICES)
}

export function countFailing({ db }: Store, condition: Condition): Promise<Choice[]> {
  const failed = db
    .selectDistinct({ name: verifierResults.verifier_name })
    .from(verifierResults)
    .where(FAILED_RESULTS)
    .as('failed')
  return db
    .select({ value: failed.name, count: count() })
    .from(trials)
    .crossJoinLateral(failed)
    .where(and(condition, MAY_HAVE_FAILED))
    .groupBy(failed.name)
    .orderBy(desc(count()), failed.name)
    .limit(MAX_CHOICES)
}

export async function countChoices(store: Store, search: TrialSearch): Promise<FilterChoices> {
  const matching = await countCombinations(store, search.matching())
  const countFacet = async <Key extends Facet>(facet: Key): Promise<FilterChoices[Key]> =>
    choicesOf(
      search.filter[facet] ? await countCombinations(store, search.matching({ [facet]: null })) : matching,
      facet,
    )
  return {
    verdict: await countFacet('verdict'),
    outcome: await countFacet('outcome'),
    stop: await countFacet('stop'),
    error: await countFacet('error'),
    agent: await countFacet('agent'),
    task: await countTasks(store, search.matching({ task: null })),
    tag: await countTags(store, search.matching({ tag: null })),
    failing: await countFailing(store, search.matching({ failing: null })),
    retried: sumCounts(matching.filter(({ retried }) => retried)),
    awaiting: sumCounts(matching.filter(({ awaiting }) => awaiting)),
  }
}
