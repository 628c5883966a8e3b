import { describeChanges, describeRefusal, verdictBadge } from '@/lib/results/rescore-report'
import type { RescoreReport, TrialVerdict } from '@/lib/results/schemas/job'
import { formatCount, formatScore, type ScoreRange } from '@/lib/values/format'
import { formatTable } from '../output'
import { pageUrl } from './page-link'

const MAX_CHANGES = 50

function describeStanding(trial: TrialVerdict, range: ScoreRange): string {
  const { label } = verdictBadge(trial)
  return trial.score === null ? label : `${label} (${formatScore(trial.score, range)})`
}

export function formatRescore(rescore: RescoreReport, range: ScoreRange, site: string | null): string {
  const { job_id, changes, refused } = rescore
  const trials = pageUrl('/trials', site)
  const rows = changes
    .slice(0, MAX_CHANGES)
    .map(({ agent, task, attempt, from, to }) => [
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
    changes.length > rows.length &&
      `And ${formatCount(changes.length - rows.length)} more. \`job show --json\` lists them all.`,
    refused.map(describeRefusal).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n')
}
