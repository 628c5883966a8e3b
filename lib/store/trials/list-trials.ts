import { inArray, type SQL, sql } from 'drizzle-orm'
import { trials } from '@/db/schema'
import { searchedText, type SortKey, type TrialQuery } from '@/lib/domain/trial/filter'
import { sortByFigure } from '@/lib/results/group'
import type { TextMatch } from '@/lib/results/schemas/search'
import { type AnnotationSummary, summarizeAnnotations } from '@/lib/results/report-annotations'
import { loadAnnotations } from '../annotations/read-annotations'
import type { Page, PageRequest } from '../page'
import type { Store } from '../store'
import { findMatches } from './find-matches'
import { searchTrials, type TrialSearch } from './search-trials'
import type { StoredTrial } from './trial-row'
import { countChoices, type FilterChoices } from '../jobs/count-choices'
import { findJob } from '../jobs/job-row'

export interface ListedTrial extends StoredTrial, AnnotationSummary {
  /** Where the searched text was found. */
  match: TextMatch | null
}

const FIGURES = { score: trials.score, cost: trials.listed_cost, latency: trials.latency_ms }

/** Sort keys, always ascending. A descending sort negates the figure, so that a Trial without it still comes last. */
export function orderKeys(sort: TrialQuery['sort']): SQL[] {
  const planned = sql`${trials.position}`
  if (!sort) return [planned]
  const figure = FIGURES[sort.replace('-', '') as SortKey]
  return [sql`coalesce(${sort.startsWith('-') ? sql`-${figure}` : figure}, 'infinity')`, planned]
}

/** In the order of the ids. */
export async function loadListedTrials(
  store: Store,
  ids: string[],
  query: TrialQuery,
): Promise<ListedTrial[]> {
  const rows = await store.db.select().from(trials).where(inArray(trials.id, ids))
  const matches = await findMatches(store, ids, searchedText(query))
  const annotations = await loadAnnotations(store, ids)
  return sortByFigure(rows, ({ id }) => ids.indexOf(id)).map((trial) => ({
    ...trial,
    ...summarizeAnnotations(annotations.get(trial.id)!),
    match: matches.get(trial.id) ?? null,
  }))
}

async function readTrialsPage(
  store: Store,
  search: TrialSearch,
  request: PageRequest & TrialQuery,
): Promise<ListedTrial[]> {
  const rows = await store.db
    .select({ id: trials.id })
    .from(trials)
    .where(search.matching())
    .orderBy(...orderKeys(request.sort))
    .offset(request.offset)
    .limit(request.limit)
  return loadListedTrials(
    store,
    rows.map(({ id }) => id),
    request,
  )
}

export interface BrowsedTrials extends Page<ListedTrial> {
  choices: FilterChoices
}

/** A page of a Job's Trials, with the ways in which to narrow them. */
export async function browseTrials(
  store: Store,
  jobId: string,
  request: PageRequest & TrialQuery,
): Promise<BrowsedTrials> {
  const job = await findJob(store, jobId)
  const search = await searchTrials(store, job.id, request)
  return { items: await readTrialsPage(store, search, request), ...(await countChoices(store, job, search)) }
}
