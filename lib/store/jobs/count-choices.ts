import { count, type SQL } from 'drizzle-orm'
import { tasks, trials } from '@/db/schema'
import { searchedText } from '@/lib/domain/trial/filter'
import {
  type Choice,
  type ChoicesOf,
  commonestFirst,
  countFacet,
  countTrials,
  type Facet,
  MAX_CHOICES,
  type TrialKind,
} from '@/lib/results/trial-kinds'
import { countLabels } from '../annotations/count-labels'
import type { Store } from '../store'
import { withoutNestedLoops } from '../without-nested-loops'
import { AWAITS_REVIEW, matchingTrials, TASK_OF_TRIAL, WAS_RETRIED } from '../trials/matching-trials'
import type { TrialSearch } from '../trials/search-trials'
import { cachedForJob } from './job-cache'
import type { JobRow } from './job-row'

/** How many Trials each choice would leave, with the rest of the filter as it is. Commonest first. */
export type FilterChoices = { [Key in Facet]: ChoicesOf<Key> } & {
  /** Empty where there are too many to choose from. */
  task: Choice[]
  label: Choice[]
  retried: number
  awaiting: number
}

function countKinds({ db }: Store, condition: SQL | undefined): Promise<TrialKind[]> {
  const { verdict, outcome, stop_reason: stop, error_code: error, agent, failed_verifiers: failing } = trials
  const flags = { retried: WAS_RETRIED, awaiting: AWAITS_REVIEW }
  const alike = { verdict, outcome, stop, error, agent, failing, tag: tasks.tags, ...flags }
  return withoutNestedLoops(db, (tx) =>
    tx
      .select({ ...alike, count: count() })
      .from(trials)
      .leftJoin(tasks, TASK_OF_TRIAL)
      .where(condition)
      .groupBy(...Object.values(alike)),
  )
}

function kindsOfJob(store: Store, job: JobRow): Promise<TrialKind[]> {
  return cachedForJob(store, job, {
    name: 'kinds',
    make: () => countKinds(store, matchingTrials(job.id, {})),
  })
}

/** Narrowed by just those parts of the filter that kinds cannot answer. */
function kindsOfSearch(store: Store, job: JobRow, search: TrialSearch): Promise<TrialKind[]> {
  const { task, cause, label, partly_judged, disagree, min = null, max = null } = search.filter
  const isNarrowed =
    task ||
    cause ||
    label ||
    partly_judged ||
    disagree ||
    min !== null ||
    max !== null ||
    searchedText(search.filter)
  return isNarrowed
    ? countKinds(store, search.matching({ task, label, partly_judged, disagree, min, max }))
    : kindsOfJob(store, job)
}

/** In the order of the index, which lets the database stop as soon as there are too many. */
async function countTasks({ db }: Store, condition: SQL | undefined): Promise<Choice[]> {
  const choices = await db
    .select({ value: trials.task, count: count() })
    .from(trials)
    .where(condition)
    .groupBy(trials.task)
    .orderBy(trials.task)
    .limit(MAX_CHOICES + 1)
  return choices.length > MAX_CHOICES ? [] : commonestFirst(choices)
}

export async function countChoices(
  store: Store,
  job: JobRow,
  search: TrialSearch,
): Promise<{ total: number; choices: FilterChoices }> {
  const { filter } = search
  const kinds = await kindsOfSearch(store, job, search)
  const labels = await countLabels(store, job.id, search.matching({ ...filter, label: null }))
  return {
    total: countTrials(kinds, filter),
    choices: {
      verdict: countFacet(kinds, 'verdict', filter),
      outcome: countFacet(kinds, 'outcome', filter),
      stop: countFacet(kinds, 'stop', filter),
      error: countFacet(kinds, 'error', filter),
      agent: countFacet(kinds, 'agent', filter),
      task: await countTasks(store, search.matching({ ...filter, task: null })),
      tag: countFacet(kinds, 'tag', filter),
      failing: countFacet(kinds, 'failing', filter),
      label: labels
        .slice(0, MAX_CHOICES)
        .flatMap(({ name, count }) => (count > 0 ? { value: name, count } : [])),
      retried: countTrials(kinds, { ...filter, retried: true }),
      awaiting: countTrials(kinds, { ...filter, awaiting: true }),
    },
  }
}
