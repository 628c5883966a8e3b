import { and, asc, eq, inArray } from 'drizzle-orm'
import { tasks, trials } from '@/db/schema'
import type { TrialFilter } from '@/lib/domain/trial/filter'
import { groupBy } from '@/lib/results/group'
import { getCauses } from '../causes/get-causes'
import { withTaskStarts } from '../jobs/load-task-starts'
import type { Store } from '../store'
import { type ListedTrial, loadListedTrials } from '../trials/list-trials'
import { searchTrials } from '../trials/search-trials'

export interface Candidate {
  id: string
  has_failed: boolean
  /** Among its Job's Trials that match, in the order planned. */
  place: number
}

export interface ReportedTrial extends ListedTrial {
  task_start: string
  /** For each part of a filter, the values that it matches. A report has no database to ask. */
  matches: Partial<Record<keyof TrialFilter, (string | null)[]>>
}

export async function findCandidates(store: Store, jobId: string, filter: TrialFilter): Promise<Candidate[]> {
  const condition = (await searchTrials(store, jobId, filter)).matching()
  const rows = await store.db
    .select({ id: trials.id, verdict: trials.verdict })
    .from(trials)
    .where(condition)
    .orderBy(asc(trials.position))
  return rows.map(({ id, verdict }, place) => {
    return { id, has_failed: verdict === 'failed' || verdict === 'error', place }
  })
}

/** In the order in which a report takes them: its examples, then failures, then the rest, from each Job in turn. */
export function byPriority(candidates: Candidate[], examples: ReadonlySet<string>): Candidate[] {
  const rankOf = ({ id, has_failed }: Candidate): number => (examples.has(id) ? 0 : has_failed ? 1 : 2)
  return candidates.toSorted((a, b) => rankOf(a) - rankOf(b) || a.place - b.place)
}

/** In the order of the ids. */
export async function loadReportedTrials(
  store: Store,
  jobId: string,
  ids: string[],
  filter: TrialFilter,
): Promise<ReportedTrial[]> {
  const listed = await withTaskStarts(store, jobId, await loadListedTrials(store, ids, filter))
  const names = listed.map(({ task }) => task)
  const tagged = await store.db
    .select({ name: tasks.name, tags: tasks.tags })
    .from(tasks)
    .where(and(eq(tasks.job_id, jobId), inArray(tasks.name, names)))
  const tags = new Map(tagged.map(({ name, tags }) => [name, tags]))
  const { causes } = await getCauses(store, jobId)
  const causesByTrial = groupBy(
    causes.flatMap(({ id, trial_ids }) => trial_ids.map((trial_id) => ({ id, trial_id }))),
    ({ trial_id }) => trial_id,
  )
  return listed.map((trial) => ({
    ...trial,
    matches: {
      agent: [trial.agent],
      task: [trial.task],
      tag: tags.get(trial.task),
      verdict: [trial.verdict],
      outcome: [trial.outcome],
      stop: [trial.stop_reason],
      error: [trial.error_code],
      failing: trial.failed_verifiers,
      cause: causesByTrial.get(trial.id)?.map(({ id }) => id),
      label: trial.labels.map(({ name }) => name),
      partly_judged: [String(trial.partly_judged)],
    },
  }))
}
