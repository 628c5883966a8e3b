import { JOB_STATUSES, type JobStatus } from './job-status'
import type { JobPlan } from './plan'
import { foldForSearch, MAX_QUERY_LENGTH } from './viewing/search'

/** A Job's status as its badge tells it: an interrupted Job is not among the running. */
export const JOB_STATES = [...JOB_STATUSES, 'stopped', 'interrupted'] as const
export type JobState = (typeof JOB_STATES)[number]

export const JOB_SORTS = ['started', 'name', 'score', 'trials', 'errors', 'spend'] as const
export type JobSort = (typeof JOB_SORTS)[number]

export const SORT_ORDERS = ['asc', 'desc'] as const
export type SortOrder = (typeof SORT_ORDERS)[number]

export interface JobQuery {
  q?: string | null
  status?: JobState | null
  source?: string | null
  tag?: string | null
  /** Lists the archived Jobs in place of the others. */
  archived?: boolean
  sort?: JobSort
  order?: SortOrder | null
}

/** Shorter starts of an id would match ordinary words and numbers by chance. */
export const MIN_ID_SEARCH_LENGTH = 4

export function orderOf({ sort, order }: JobQuery): SortOrder {
  return order ?? (sort === 'name' ? 'asc' : 'desc')
}

/** A Job that the runner stopped must not pass for a finished one, whatever it got done. */
export function stateOf({
  status,
  interrupted,
  stopped,
}: {
  status: JobStatus
  interrupted: boolean
  stopped?: boolean
}): JobState {
  if (interrupted) return 'interrupted'
  return stopped && status !== 'failed' ? 'stopped' : status
}

export function sourceOf({ origin }: JobPlan): string {
  return origin.kind === 'import' ? origin.format : 'Trialbook'
}

interface SearchedJob {
  id: string
  name: string
  tags: string[]
  plan: JobPlan
}

/** Every word must start the id or the commit, or stand in the name, a tag, an Agent, a model or the branch. No character is special. */
export function matchesSearch({ id, name, tags, plan }: SearchedJob, search: string): boolean {
  const agents = plan.agents.flatMap((agent) => [agent.name, agent.model ?? ''])
  const { commit = '', branch, dirty } = plan.git ?? {}
  const text = foldForSearch([name, ...tags, ...agents, branch ?? '', dirty ? 'dirty' : ''].join(' '))
  const startsId = (word: string): boolean =>
    word.length >= MIN_ID_SEARCH_LENGTH &&
    (commit.startsWith(word) || id.startsWith(word) || id.startsWith(`job_${word}`))
  return foldForSearch(search.slice(0, MAX_QUERY_LENGTH))
    .split(' ')
    .every((word) => text.includes(word) || startsId(word))
}
