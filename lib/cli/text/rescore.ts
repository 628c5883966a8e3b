import { describeChanges, describeRefusal, verdictBadge } from '@/lib/results/rescore-report'
import type { RescoreReport, TrialVerdict } from '@/lib/results/schemas/job'
import { formatScore, type ScoreRange } from '@/lib/values/format'
import { formatTable } from '../output'
import { pageUrl } from './page-link'

function describeStanding(trial: TrialVerdict, range: ScoreRange): string {
  const { label } = verdictBadge(trial)
  return trial.score === null ? label : `${label} (${formatScore(trial.score, range)})`
}

export function formatRescore(rescore: RescoreReport, range: ScoreRange, site: string | null): string {
  const { job_id, changes, refused } = rescore
  const trials = pageUrl('/trials', site)
  const rows = changes.map(({ agent, task, attempt, from, to }) => [
    agent,
    task,
    String(attempt),
    describeStanding(from, range),
    describeStanding(to, range),
    `${trials}/${to.id}`,
  ])
  return [
    `Rescore of ${job_id}: ${describeChanges(rescore, changes.length)}`,
    rows.length > 0 && formatTable(['Agent', 'Task', 'Attempt', 'Was', 'Now', 'Trial'], rows),
    refused.map(describeRefusal).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n')
}
