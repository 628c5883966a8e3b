import { and, asc, countDistinct, eq, or, type SQL } from 'drizzle-orm'
import { tasks, trials } from '@/db/schema'
import { isFiltered, type TaskOrder, type TaskQuery, type TrialFilter } from '@/lib/domain/trial/filter'
import { orderTasks } from '@/lib/results/task-order'
import { toText } from '@/lib/values/json'
import { foldForSearch } from '@/lib/viewing/search-query'
import type { Page, PageRequest } from '../page'
import { isAmongNames } from '../search'
import type { Store } from '../store'
import { hasDisagreeingTask } from '../trials/matching-trials'
import { searchTrials } from '../trials/search-trials'
import { cachedForJob } from './job-cache'
import type { JobRow } from './job-row'
import { taskStartReader } from './load-task-starts'

const PLANS_AT_ONCE = 1000
const SEARCHED_KEY_LENGTH = 280

/** A filter over the Trials of some Jobs. A Task matches when one of its Trials does. */
export interface TaskSearch {
  jobs: readonly JobRow[]
  query: TaskQuery
  /** With these parts in place of the query's. Undefined when nothing narrows it. */
  matching(change?: Omit<TrialFilter, 'q'>): SQL | undefined
}

async function loadNames({ db }: Store, job: JobRow, page?: PageRequest): Promise<string[]> {
  const inOrder = db
    .select({ name: tasks.name })
    .from(tasks)
    .where(eq(tasks.job_id, job.id))
    .orderBy(asc(tasks.position))
  const rows = await (page ? inOrder.offset(page.offset).limit(page.limit) : inOrder)
  return rows.map(({ name }) => name)
}

/** What a list shows of each Task, folded for a search: its name, and the start of its input and of its answer key. */
async function loadTaskTexts(store: Store, job: JobRow): Promise<[name: string, text: string][]> {
  const startOf = await taskStartReader(store, job.id)
  const names = await loadNames(store, job)
  const texts: [string, string][] = []
  for (let from = 0; from < names.length; from += PLANS_AT_ONCE) {
    const rows = await store.db
      .select({ name: tasks.name, plan: tasks.plan })
      .from(tasks)
      .where(and(eq(tasks.job_id, job.id), isAmongNames(tasks.name, names.slice(from, from + PLANS_AT_ONCE))))
    for (const { name, plan } of rows) {
      const key = toText(plan.expected).slice(0, SEARCHED_KEY_LENGTH)
      texts.push([name, foldForSearch(`${name} ${startOf(plan)} ${key}`)])
    }
  }
  return texts
}

async function hasTaskText(store: Store, job: JobRow, text: string): Promise<SQL> {
  const texts = await cachedForJob(store, job, { name: 'task texts', make: () => loadTaskTexts(store, job) })
  const needle = foldForSearch(text)
  return isAmongNames(
    trials.task,
    texts.flatMap(([name, own]) => (own.includes(needle) ? [name] : [])),
  )
}

async function searchJob(
  store: Store,
  job: JobRow,
  query: TaskQuery,
): Promise<(filter: TrialFilter) => SQL | undefined> {
  const named = query.named?.trim()
  const search = await searchTrials(store, job.id, query)
  const isNamed = named ? await hasTaskText(store, job, named) : undefined
  return (filter) => and(isNamed, search.matching(filter))
}

export async function searchTasks(
  store: Store,
  jobs: readonly JobRow[],
  query: TaskQuery,
): Promise<TaskSearch> {
  const ofJobs: Awaited<ReturnType<typeof searchJob>>[] = []
  for (const job of jobs) ofJobs.push(await searchJob(store, job, query))
  function matching(change?: TrialFilter): SQL | undefined {
    const filter = { ...query, ...change }
    if (!isFiltered(filter) && !query.named?.trim()) return undefined
    // Trials disagree across the Jobs, and not only within each.
    return and(
      or(...ofJobs.map((ofJob) => ofJob({ ...filter, disagree: null }))),
      filter.disagree ? hasDisagreeingTask(jobs.map(({ id }) => id)) : undefined,
    )
  }
  return { jobs, query, matching }
}

/** How many Tasks would match with these parts added to the query. */
export async function countTasks(
  { db }: Store,
  search: TaskSearch,
  added: Omit<TrialFilter, 'q'>,
): Promise<number> {
  const [counted] = await db
    .select({ tasks: countDistinct(trials.task) })
    .from(trials)
    .where(search.matching(added))
  return counted?.tasks ?? 0
}

async function loadAllNames(store: Store, jobs: readonly JobRow[]): Promise<string[]> {
  const names = new Set<string>()
  for (const job of jobs) for (const name of await loadNames(store, job)) names.add(name)
  return [...names]
}

function loadOrderedNames(store: Store, jobs: readonly JobRow[], order: TaskOrder): Promise<string[]> {
  async function make(): Promise<string[]> {
    const { job_id, agent, task, outcome, score } = trials
    const rows = await store.db
      .select({ job_id, agent, task, outcome, score })
      .from(trials)
      .where(or(...jobs.map(({ id }) => eq(job_id, id))))
    const scores = rows.map((row) => ({ ...row, agent: `${row.job_id}/${row.agent}` }))
    return orderTasks(await loadAllNames(store, jobs), scores, order)
  }
  return jobs.length === 1 ? cachedForJob(store, jobs[0]!, { name: `tasks by ${order}`, make }) : make()
}

/** A page of the Tasks that match, in the order planned unless another is asked for. There must be a Job. */
export async function listTaskNames(
  store: Store,
  { jobs, query: { order }, matching }: TaskSearch,
  { offset, limit }: PageRequest,
): Promise<Page<string>> {
  const condition = matching()
  if (jobs.length === 1 && !condition && !order) {
    const items = await loadNames(store, jobs[0]!, { offset, limit })
    return { items, total: await store.db.$count(tasks, eq(tasks.job_id, jobs[0]!.id)) }
  }
  let names = await (order ? loadOrderedNames(store, jobs, order) : loadAllNames(store, jobs))
  if (condition) {
    const rows = await store.db.selectDistinct({ task: trials.task }).from(trials).where(condition)
    const found = new Set(rows.map(({ task }) => task))
    names = names.filter((name) => found.has(name))
  }
  return { items: names.slice(offset, offset + limit), total: names.length }
}
