import { firstTrialIdOf, jobIdOf, type JobShape, RARE_WORD } from './made-job'

export interface TimedPage {
  name: string
  /** The second Job is the one to compare with. */
  path(job: JobShape, other: JobShape): string
  /** Text that only the page's data can bring. A page that fails in mid-stream still answers 200. */
  shows: string
  seconds: number
}

const PAGE_SECONDS = 0.2

function page(name: string, path: TimedPage['path'], shows: string, seconds = PAGE_SECONDS): TimedPage {
  return { name, path, shows, seconds }
}

function jobPage(name: string, query: string, shows: string, seconds?: number): TimedPage {
  return page(name, (job) => `/jobs/${jobIdOf(job)}?${query}`, shows, seconds)
}

export function jobsList(name: string, query: string): TimedPage {
  return page(name, () => `/jobs?${query}`, '/jobs/job_')
}

export const JOB_PAGE = jobPage('Job', '', 'task-4')

export const PAGES = [
  jobsList('Jobs list', ''),
  JOB_PAGE,
  jobPage("Job's Trials", 'tab=trials', 'task-24'),
  jobPage("Job's failed Trials", 'tab=trials&verdict=failed', '/trials/trl_'),
  jobPage("Job's Trials by cost", 'tab=trials&sort=-cost', '/trials/trl_'),
  jobPage("Job's Verifiers", 'tab=verifiers', 'failing=check'),
  jobPage("Job's reviews", 'tab=reviews', 'awaiting'),
  jobPage("Job's spend", 'tab=spend', 'simulated/model'),
  jobPage("Job's events", 'tab=events', '/trials/trl_'),
  jobPage("Job's pins", 'tab=pins', 'task-49'),
  page('Trial', (job) => `/trials/${firstTrialIdOf(job)}`, 'Settle case 0.'),
  page('Queue', () => '/reviews', 'open_to_reviewer'),
]

const compared = (job: JobShape, other: JobShape): string => `job=${jobIdOf(job)}&job=${jobIdOf(other)}`

export const COMPARE = page('Compare', (job, other) => `/compare?${compared(job, other)}`, 'p_adjusted', 1)

export const SLOWER_PAGES = [
  jobPage("Search of a Job's transcripts", `tab=trials&q=${RARE_WORD}`, `${RARE_WORD}</mark>`, 0.3),
  COMPARE,
]

/** What the pages ask for once they are open, beside the same data as they came with. */
export const ROUTES = [
  page('Jobs route', () => '/api/ui/jobs', 'job_'),
  page('Job route', (job) => `/api/ui/jobs/${jobIdOf(job)}`, 'totals'),
  page('Overview route', (job) => `/api/ui/jobs/${jobIdOf(job)}/overview`, 'provider_unavailable'),
  page('Tab route', (job) => `/api/ui/jobs/${jobIdOf(job)}/tab?tab=trials`, 'task-24'),
  page('Trial route', (job) => `/api/ui/trials/${firstTrialIdOf(job)}`, 'task-0'),
  page('Neighbours route', (job) => `/api/ui/trials/${firstTrialIdOf(job)}/neighbours`, 'trl_'),
  page('Queue route', () => '/api/ui/reviews', 'open_to_reviewer'),
  page(
    'Differences route',
    (job, other) => `/api/ui/compare/differences?${compared(job, other)}&pair=${jobIdOf(other)}/second`,
    'task-',
  ),
]
