import { eq, inArray } from 'drizzle-orm'
import { jobs } from '@/db/schema'
import {
  type JobQuery,
  type JobSort,
  matchesSearch,
  orderOf,
  sourceOf,
  stateOf,
} from '@/lib/domain/job-query'
import { costOf } from '@/lib/domain/usage'
import { countVerdict, rankAgents, wholeSpend } from '@/lib/results/job-totals'
import type { Page, PageRequest } from '../page'
import { inChunks } from '../recorder/bulk'
import type { Store } from '../store'
import { type JobSummary, summarizeJob } from './get-job'
import { type JobRow, NEWEST_FIRST } from './job-row'

export type JobEntry = Pick<JobRow, 'id' | 'name' | 'tags' | 'archived' | 'plan' | 'created_at'>

export interface JobList extends Page<JobSummary> {
  /** What there is to choose from, whatever the search and the filters. */
  choices: { sources: string[]; tags: string[]; current: number; archived: number }
}

/** Each is the figure that the list shows. */
const FIGURES: Partial<Record<JobSort, (job: JobSummary) => number | null>> = {
  score: ({ totals }) => rankAgents(totals.agents)[0]?.score ?? null,
  trials: ({ totals }) => totals.trials,
  errors: ({ totals }) => countVerdict(totals, 'error'),
  spend: ({ totals }) => costOf(wholeSpend(totals.spend)).value,
}

const compareNames = new Intl.Collator('en', { numeric: true }).compare

/** Newest first. They are searched here, because a database's idea of letter case depends on its locale. */
export function listJobEntries({ db, projectId }: Store): Promise<JobEntry[]> {
  const { id, name, tags, archived, plan, created_at } = jobs
  return db
    .select({ id, name, tags, archived, plan, created_at })
    .from(jobs)
    .where(eq(jobs.project_id, projectId))
    .orderBy(...NEWEST_FIRST)
}

/** Reads the Trials of only those Jobs that have changed since their totals were last cached. */
async function summarize(store: Store, entries: JobEntry[]): Promise<JobSummary[]> {
  const ids = entries.map(({ id }) => id)
  const summaries = new Map<string, JobSummary>()
  for (const chunk of inChunks(ids)) {
    for (const row of await store.db.select().from(jobs).where(inArray(jobs.id, chunk)))
      summaries.set(row.id, await summarizeJob(store, row))
  }
  return ids.flatMap((id) => summaries.get(id) ?? [])
}

function selectEntries(entries: JobEntry[], query: JobQuery): JobEntry[] {
  const { q, source, tag, sort = 'started' } = query
  const selected = entries.filter(
    (job) =>
      (!source || sourceOf(job.plan) === source) &&
      (!tag || job.tags.includes(tag)) &&
      (!q || matchesSearch(job, q)),
  )
  const sign = orderOf(query) === 'asc' ? 1 : -1
  if (sort === 'name') return selected.sort((a, b) => sign * compareNames(a.name, b.name))
  return sort === 'started' && sign === 1 ? selected.reverse() : selected
}

/** An unknown figure is neither low nor high, so it comes last in either order. */
function sortByFigure(summaries: JobSummary[], query: JobQuery): JobSummary[] {
  const figureOf = FIGURES[query.sort ?? 'started']
  if (!figureOf) return summaries
  const sign = orderOf(query) === 'asc' ? 1 : -1
  return summaries.toSorted((first, second) => {
    const [a, b] = [figureOf(first), figureOf(second)]
    return a === null || b === null ? Number(a === null) - Number(b === null) : sign * (a - b)
  })
}

async function readPage(
  store: Store,
  entries: JobEntry[],
  { offset, limit, ...query }: PageRequest & JobQuery,
): Promise<Page<JobSummary>> {
  const { status, sort = 'started' } = query
  if (!status && !FIGURES[sort])
    return { items: await summarize(store, entries.slice(offset, offset + limit)), total: entries.length }
  const matches = (await summarize(store, entries)).filter((job) => !status || stateOf(job) === status)
  return { items: sortByFigure(matches, query).slice(offset, offset + limit), total: matches.length }
}

function distinct(values: string[]): string[] {
  return [...new Set(values)].sort(compareNames)
}

/** By default, the Jobs that are not archived, newest first. */
export async function listJobs(store: Store, request: PageRequest & JobQuery): Promise<JobList> {
  const all = await listJobEntries(store)
  const entries = all.filter((job) => job.archived === (request.archived ?? false))
  const archived = all.filter((job) => job.archived).length
  return {
    ...(await readPage(store, selectEntries(entries, request), request)),
    choices: {
      sources: distinct(entries.map(({ plan }) => sourceOf(plan))),
      tags: distinct(entries.flatMap(({ tags }) => tags)),
      current: all.length - archived,
      archived,
    },
  }
}
