import type { JobPlan } from '@/lib/domain/job/plan'
import { shortenId, SHORT_COMMIT_LENGTH } from '@/lib/values/format'

export interface NamedJob {
  id: string
  name: string
  created_at: string
  tags?: readonly string[]
  plan: Partial<Pick<JobPlan, 'git' | 'created_at'>>
}

export interface LabelledJob {
  id: string
  /** Its name, with its run where another Job shown has that name too. */
  label: string
}

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec']
/** How much of an ISO time names each. */
const [YEAR, DAY, MINUTE, SECOND] = [4, 10, 16, 19]

/** Such as "Dec 31". In UTC, so that a page, the terminal and a pull request agree. */
export function formatDay(at: string): string {
  const date = new Date(at)
  return `${MONTHS[date.getUTCMonth()]} ${date.getUTCDate()}`
}

function startOfTime({ created_at }: NamedJob, length: number): string {
  return new Date(created_at).toISOString().slice(0, length)
}

/** A tag that tells it from the others, or else its commit if that does. */
function markOf(job: NamedJob, others: readonly NamedJob[]): string | undefined {
  const tag = job.tags?.find((own) => others.every(({ tags }) => !tags?.includes(own)))
  const commit = job.plan.git?.commit
  const isTelling = others.some(({ plan }) => plan.git?.commit !== commit)
  return tag ?? (isTelling ? commit?.slice(0, SHORT_COMMIT_LENGTH) : undefined)
}

/** Tells one run from the others, as "Dec 31, 063b759". The time, and at last the id, are added only where needed. */
function labelRun(job: NamedJob, among: readonly NamedJob[]): string {
  const others = among.filter(({ id }) => id !== job.id)
  const mark = markOf(job, others)
  const alike = others.filter(
    (other) => !mark || (!job.tags?.includes(mark) && other.plan.git?.commit.startsWith(mark)),
  )
  const isUnique = (length: number): boolean =>
    alike.every((other) => startOfTime(other, length) !== startOfTime(job, length))
  const length = [DAY, MINUTE, SECOND].find(isUnique)
  const year = startOfTime(job, YEAR)
  const when = [
    job.plan.created_at === null && 'imported',
    formatDay(job.created_at),
    others.some((other) => startOfTime(other, YEAR) !== year) && year,
    length && length > DAY && `${startOfTime(job, length).slice(DAY + 1)} UTC`,
  ]
  return [when.filter(Boolean).join(' '), mark, !length && shortenId(job.id)].filter(Boolean).join(', ')
}

export function labelJob(job: NamedJob, among: readonly NamedJob[]): string {
  const namesakes = among.filter(({ id, name }) => name === job.name && id !== job.id)
  return namesakes.length > 0 ? `${job.name}, ${labelRun(job, namesakes)}` : job.name
}

/** Beside an Agent's name. A name that all the Jobs have would tell none apart. */
export function labelJobBriefly(job: NamedJob, among: readonly NamedJob[]): string {
  const isOneEval = among.length > 1 && among.every(({ name }) => name === job.name)
  return isOneEval ? labelRun(job, among) : labelJob(job, among)
}

export function oldestFirst<Job extends { created_at: string }>(jobs: readonly Job[]): Job[] {
  return jobs.toSorted((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at))
}
