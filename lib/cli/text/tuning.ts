import { formatTotalCost } from '@/lib/domain/spend/format-amount'
import { mayHaveSpent, type Usage } from '@/lib/domain/spend/usage'
import {
  countWrong,
  describeDisagreement,
  describeLeftOut,
  describeShare,
  readKappa,
} from '@/lib/results/agreement/wording'
import type { JudgeAgreement, ReviewResults } from '@/lib/results/schemas/reviews'
import { countOf, formatCount, markSimulated, UNKNOWN } from '@/lib/values/format'
import { formatTable } from '../output'
import type { ProgressWords } from '../progress/display'
import { describeProgress } from '../progress/lines'
import { formatCoefficient } from './agreement'
import { pageLink } from './page-link'

type Tuned = ReviewResults['tuned'][number] & { graded_under: string; warning: string | null }

/** No Trial's result is told, since some are held out. */
export const TUNING_PROGRESS: ProgressWords = {
  countAs: ({ status }) => (status === 'failed' || status === 'cancelled' ? status : 'scored'),
  describe(progress) {
    if (progress.type === 'planned')
      return `Scoring the graded Trials of ${progress.job.name}: ${progress.job.id}`
    if (progress.type !== 'finished') return describeProgress(progress)
    const { status, reason } = progress.trial
    return `[${formatCount(progress.finished)}/${formatCount(progress.trials)}] ${status === 'failed' ? reason : 'scored'}`
  },
}

function cellsOf(part: JudgeAgreement): string[] {
  return part.trials > 0 ? [formatCoefficient(readKappa(part)), describeShare(part)] : [UNKNOWN, UNKNOWN]
}

function formatVersions({ verifier, graded_under, warning, versions }: Tuned, jobId: string): string {
  const [latest, before] = [versions.at(-1)!, versions.at(-2)]
  const { tuning, held_out } = latest
  const rows = versions.map((each) => [
    `${each.version}${each.job_id === jobId ? " (the Job's)" : each === latest ? ' (new)' : ''}`,
    ...cellsOf(each.held_out),
    ...cellsOf(each.tuning),
  ])
  const wasWrong = new Set(before?.tuning.disagreements.map(({ id }) => id))
  // Only then did the version before get right every Trial that it does not list.
  const isListedWhole =
    before &&
    before.tuning.trials > 0 &&
    describeLeftOut(before.tuning) === null &&
    countWrong(before.tuning) === wasWrong.size
  const wrong = tuning.disagreements.map((trial) => [
    trial.id,
    trial.task,
    trial.agent,
    describeDisagreement(trial) + (isListedWhole && !wasWrong.has(trial.id) ? ', new in this version' : ''),
  ])
  const leftOut = versions.map((each) => {
    const words = describeLeftOut(each.held_out, each.tuning)
    return words && `Version ${each.version}. ${words}`
  })
  const kappa = readKappa(held_out)
  const lines = [
    `${markSimulated(verifier, tuning.verifier.simulated)} against people's grades under "${graded_under}"`,
    formatTable(['Version', 'Held-out kappa', 'Agrees on', 'Tuning kappa', 'Agrees on'], rows),
    `Go by the held-out figure, whose Trials are never listed. ${kappa.words}.`,
    warning,
    ...leftOut,
    tuning.trials > 0 &&
      `\nOn the tuning grades it gets ${countOf(countWrong(tuning), 'Trial')} wrong${wrong.length > 0 ? ':' : '.'}`,
    wrong.length > 0 && formatTable(['Trial', 'Task', 'Agent', 'Why'], wrong),
  ]
  return lines.filter(Boolean).join('\n')
}

export function formatTuning(
  { job_id, usage, tuned }: { job_id: string; usage: Usage; tuned: Tuned[] },
  file: string,
  verifiers: readonly string[] = [],
): string {
  const isSimulated = tuned.some(({ versions }) => versions.at(-1)?.tuning.verifier.simulated)
  const hasScored = tuned.some(({ versions }) => {
    const { held_out, tuning } = versions.at(-1)!
    return held_out.trials + tuning.trials > 0
  })
  const ending = [
    mayHaveSpent(usage) &&
      `Spend on this version: ${formatTotalCost(usage)}${isSimulated ? ' (made-up prices)' : ''}`,
    hasScored &&
      `To score every Trial with it: npx trialbook job rescore ${job_id} ${[file, ...verifiers].join(' --verifier ')}`,
    pageLink(`/jobs/${job_id}?tab=reviews`),
  ]
  return `\n${[...tuned.map((each) => formatVersions(each, job_id)), ending.filter(Boolean).join('\n')].join('\n\n')}`
}
