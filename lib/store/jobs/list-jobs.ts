import { and, asc, count, eq, gte, inArray, lte, type SQL, sql } from 'drizzle-orm'
import { jobs } from '@/db/schema'
import { compareNames } from '@/lib/results/compare/shared-tasks'
import { sortByFigure } from '@/lib/results/group'
import { type JobQuery, orderOf, stateOf } from '@/lib/viewing/job-query'
import type { Page, PageRequest } from '../page'
import { inChunks } from '../recorder/bulk'
import { listHolds } from '../search'
import type { Store } from '../store'
import { type JobSummary, standingOf, summarizeJob } from './get-job'
import { IS_NO_SCAN, NEWEST_FIRST } from './job-row'
import { jobMatchesSearch } from './matching-jobs'

export interface JobList extends Page<JobSummary> {
  /** What there is to choose from, whatever the search and the filters. */
  choices: { sources: string[]; tags: string[]; current: number; archived: number }
}

type Condition = SQL | undefined

/** Reads the Trials of only those Jobs that have changed since their totals were last cached. */
export async function summarize(store: Store, entries: { id: string }[]): Promise<JobSummary[]> {
  const ids = entries.map(({ id }) => id)
  const summaries = new Map<string, JobSummary>()
  for (const chunk of inChunks(ids)) {
    for (const row of await store.db.select().from(jobs).where(inArray(jobs.id, chunk)))
      summaries.set(row.id, await summarizeJob(store, row))
  }
  return ids.flatMap((id) => summaries.get(id) ?? [])
}

async function refreshTotals(store: Store, condition: Condition): Promise<void> {
  const isStale = sql`${jobs.totals_revision} is distinct from ${jobs.revision}`
  await summarize(store, await store.db.select({ id: jobs.id }).from(jobs).where(and(condition, isStale)))
}

function orderByAge(query: JobQuery): SQL[] {
  const isOldestFirst = (query.sort ?? 'started') === 'started' && orderOf(query) === 'asc'
  return isOldestFirst ? [asc(jobs.created_at), asc(jobs.id)] : NEWEST_FIRST
}

/** A status, a figure and the order of names are rules of the domain, so these lists are made here and not in SQL. */
export async function arrangeAll(
  store: Store,
  condition: Condition,
  query: JobQuery,
): Promise<{ id: string; eval_name: string }[]> {
  const { status, sort = 'started' } = query
  await refreshTotals(store, condition)
  const { id, name, eval_name, ending, heartbeat_at, runner, queued, source, listed_figures: figures } = jobs
  const rows = await store.db
    .select({ id, name, eval_name, ending, heartbeat_at, runner, queued, source, figures })
    .from(jobs)
    .where(condition)
    .orderBy(...orderByAge(query))
  const matches = rows.filter(
    (job) =>
      !status || stateOf(standingOf(store, job, job.figures ?? { statuses: {}, partial: false })) === status,
  )
  const descending = orderOf(query) === 'desc'
  if (sort === 'started') return matches
  if (sort === 'name') return matches.sort((a, b) => (descending ? -1 : 1) * compareNames(a.name, b.name))
  return sortByFigure(matches, (job) => job.figures?.[sort] ?? null, { descending })
}

async function readPage(
  store: Store,
  condition: Condition,
  { offset, limit, ...query }: PageRequest & JobQuery,
): Promise<Page<JobSummary>> {
  if (query.status || (query.sort ?? 'started') !== 'started') {
    const all = await arrangeAll(store, condition, query)
    return { items: await summarize(store, all.slice(offset, offset + limit)), total: all.length }
  }
  const shown = await store.db
    .select({ id: jobs.id })
    .from(jobs)
    .where(condition)
    .orderBy(...orderByAge(query))
    .offset(offset)
    .limit(limit)
  return { items: await summarize(store, shown), total: await store.db.$count(jobs, condition) }
}

function distinct(values: string[]): string[] {
  return [...new Set(values)].sort(compareNames)
}

async function listChoices({ db, projectId }: Store, archived: boolean): Promise<JobList['choices']> {
  const alike = { archived: jobs.archived, source: jobs.source, tags: jobs.tags }
  const groups = await db
    .select({ ...alike, count: count() })
    .from(jobs)
    .where(and(eq(jobs.project_id, projectId), IS_NO_SCAN))
    .groupBy(...Object.values(alike))
  const shown = groups.filter((group) => group.archived === archived)
  const countWhere = (isArchived: boolean): number =>
    groups.reduce((sum, group) => sum + (group.archived === isArchived ? group.count : 0), 0)
  return {
    sources: distinct(shown.map(({ source }) => source)),
    tags: distinct(shown.flatMap(({ tags }) => tags)),
    current: countWhere(false),
    archived: countWhere(true),
  }
}

/** All of the query but its status. */
export function conditionOf({ projectId }: Store, query: JobQuery): Condition {
  const { q, source, tag, since, until, archived = false } = query
  return and(
    eq(jobs.project_id, projectId),
    IS_NO_SCAN,
    eq(jobs.archived, archived),
    source ? eq(jobs.source, source) : undefined,
    tag ? listHolds(jobs.tags, tag) : undefined,
    query.eval ? eq(jobs.eval_name, query.eval) : undefined,
    since ? gte(jobs.created_at, since) : undefined,
    until ? lte(jobs.created_at, until) : undefined,
    q ? jobMatchesSearch(q) : undefined,
  )
}

/** By default, the Jobs that are not archived, newest first. */
export async function listJobs(store: Store, request: PageRequest & JobQuery): Promise<JobList> {
  const page = await readPage(store, conditionOf(store, request), request)
  return { ...page, choices: await listChoices(store, request.archived ?? false) }
}
