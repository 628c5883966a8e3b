import type { SearchedJob, SearchReport } from '@/lib/results/schemas/search'
import {
  countUnsearched,
  describeJobMatches,
  describePlace,
  describeSearch,
} from '@/lib/results/search-words'
import { markSimulated } from '@/lib/values/format'
import { trialBadge } from '@/lib/viewing/labels'

function formatJob(job: SearchedJob): string {
  const lines = job.trials.flatMap(({ match, ...trial }) => {
    const agent = markSimulated(trial.agent, trial.simulated)
    const heading = [trial.id, trial.task, agent, trialBadge(trial, job.interrupted).label].join('  ')
    const { before = '', match: text = '', after = '' } = match?.excerpt ?? {}
    return match ? [heading, `    ${describePlace(match)}: ${before}${text}${after}`] : heading
  })
  return [
    `${job.name}${job.archived ? ' (archived)' : ''}  ${job.id}  ${describeJobMatches(job)}`,
    ...lines,
  ].join('\n  ')
}

export function formatSearch(report: SearchReport): string {
  const hasMore = report.jobs.some(({ trials, matching, searched, trial_count }) => {
    return trials.length < matching || searched < trial_count
  })
  const closing = [
    describeSearch(report),
    countUnsearched(report) > 0 && `To go on, add: --skip ${report.skipped + report.searched}`,
    hasMore && "For all of one Job's matches: npx trialbook job show ID --search TEXT",
  ]
  return [...report.jobs.map(formatJob), closing.filter(Boolean).join('\n')].join('\n\n')
}
