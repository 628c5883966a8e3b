import { asc, inArray, sql } from 'drizzle-orm'
import { trials } from '@/db/schema'
import { agentUsageOf } from '@/lib/domain/trial'
import { searchedText, type TrialQuery } from '@/lib/domain/trial-filter'
import { costOf } from '@/lib/domain/usage'
import { sortByFigure } from '@/lib/results/group'
import { findJob } from '../jobs/job-row'
import type { Page, PageRequest } from '../page'
import type { Store } from '../store'
import { findMatches, type TextMatch } from './find-matches'
import { matchingTrials } from './matching-trials'
import type { TrialSearch } from './search-trials'
import type { StoredTrial } from './trial-row'

export interface ListedTrial extends StoredTrial {
  /** Where the text that was searched for stands. */
  match: TextMatch | null
}

/** Which cost to show is a rule of the domain, so that one order is made here and not in SQL. */
export async function listTrialIds(
  { db }: Store,
  jobId: string,
  { offset, limit, sort, ...filter }: PageRequest & TrialQuery,
  condition = matchingTrials(jobId, filter),
): Promise<Page<string>> {
  const descending = sort?.startsWith('-') ?? false
  if (sort?.endsWith('cost')) {
    const rows = await db
      .select({ id: trials.id, spend: trials.spend })
      .from(trials)
      .where(condition)
      .orderBy(asc(trials.position))
    const sorted = sortByFigure(rows, ({ spend }) => costOf(agentUsageOf(spend)).value, { descending })
    return { items: sorted.slice(offset, offset + limit).map(({ id }) => id), total: rows.length }
  }
  const figure = sort?.endsWith('score') ? trials.score : trials.latency_ms
  const first = sort ? [descending ? sql`${figure} desc nulls last` : asc(figure)] : []
  const rows = await db
    .select({ id: trials.id })
    .from(trials)
    .where(condition)
    .orderBy(...first, asc(trials.position))
    .offset(offset)
    .limit(limit)
  const total = offset === 0 && rows.length < limit ? rows.length : await db.$count(trials, condition)
  return { items: rows.map(({ id }) => id), total }
}

/** In the order of the ids. */
export async function loadListedTrials(
  store: Store,
  ids: string[],
  query: TrialQuery,
): Promise<ListedTrial[]> {
  const rows = await store.db.select().from(trials).where(inArray(trials.id, ids))
  const matches = await findMatches(store, ids, searchedText(query))
  return sortByFigure(rows, ({ id }) => ids.indexOf(id)).map((trial) => ({
    ...trial,
    match: matches.get(trial.id) ?? null,
  }))
}

export async function listTrials(
  store: Store,
  jobId: string,
  request: PageRequest & TrialQuery,
  search?: TrialSearch,
): Promise<Page<ListedTrial>> {
  const job = await findJob(store, jobId)
  const { items, total } = await listTrialIds(store, job.id, request, search?.matching())
  return { items: await loadListedTrials(store, items, request), total }
}
