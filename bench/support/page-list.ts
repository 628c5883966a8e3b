import { addressOfRead, type Read, read } from '@/lib/page-api/read'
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

export function jobPage(name: string, query: string, shows: string, seconds?: number): TimedPage {
  return page(name, (job) => `/jobs/${jobIdOf(job)}?${query}`, shows, seconds)
}

export function jobsList(name: string, query: string): TimedPage {
  return page(name, () => `/jobs?${query}`, '/jobs/job_')
}

export const JOB_PAGE = jobPage('Job', '', 'task-4')

export const JOB_TAB_PAGES = [
  JOB_PAGE,
  jobPage("Job's Tasks", 'tab=tasks', 'task-49'),
  jobPage("Job's answers", 'tab=answers', 'Settle case 49.'),
  jobPage("Job's disagreements", 'tab=answers&disagree=true', '/trials/trl_'),
  jobPage("Job's Trials", 'tab=trials', 'task-24'),
  jobPage("Job's failed Trials", 'tab=trials&verdict=failed', '/trials/trl_'),
  jobPage("Job's Trials by cost", 'tab=trials&sort=-cost', '/trials/trl_'),
  jobPage("Job's Causes", 'tab=causes', 'cause='),
  jobPage("Job's labels", 'tab=labels', 'labels'),
  jobPage("Job's Verifiers", 'tab=verifiers', 'failing=check'),
  jobPage("Job's reviews", 'tab=reviews', 'awaiting'),
  jobPage("Job's spend", 'tab=spend', 'simulated/model'),
  jobPage("Job's events", 'tab=events', '/trials/trl_'),
  jobPage("Job's pins", 'tab=pins', 'task-49'),
]

export const PAGES = [
  jobsList('Jobs list', ''),
  ...JOB_TAB_PAGES,
  page('Trial', (job) => `/trials/${firstTrialIdOf(job)}`, 'Settle case 0.'),
  page('Queue', () => '/reviews', 'open_to_reviewer'),
]

const compared = (job: JobShape, other: JobShape): string => `job=${jobIdOf(job)}&job=${jobIdOf(other)}`

export const COMPARE = page('Compare', (job, other) => `/compare?${compared(job, other)}`, 'p_adjusted', 1)

export const SLOWER_PAGES = [
  jobPage("Search of a Job's transcripts", `tab=trials&q=${RARE_WORD}`, `${RARE_WORD}</mark>`, 0.3),
  COMPARE,
]

export function route(name: string, ask: (job: JobShape, other: JobShape) => Read, shows: string): TimedPage {
  return page(`${name} route`, (job, other) => addressOfRead(ask(job, other), null), shows)
}

/** What the pages ask for once they are open, beside the same data as they came with. */
export const ROUTES = [
  route('Jobs', () => read('jobs', {}), 'job_'),
  route('Job', (job) => read('job', { job_id: jobIdOf(job) }), 'totals'),
  route('Overview', (job) => read('jobOverview', { job_id: jobIdOf(job) }), 'provider_unavailable'),
  route('Tab', (job) => read('jobTab', { job_id: jobIdOf(job), tab: 'trials' }), 'task-24'),
  route('Trial', (job) => read('trial', { trial_id: firstTrialIdOf(job) }), 'task-0'),
  route('Neighbours', (job) => read('neighbours', { trial_id: firstTrialIdOf(job) }), 'trl_'),
  route('Queue', () => read('reviewQueue', {}), 'open_to_reviewer'),
  route(
    'Differences',
    (job, other) =>
      read('differences', {
        job_ids: [job, other].map(jobIdOf),
        query: {},
        pair: `${jobIdOf(other)}/second`,
        show: 'all',
      }),
    'task-',
  ),
]
