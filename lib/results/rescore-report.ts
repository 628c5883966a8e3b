import type { JobLink, JobPlan, Refusal } from '@/lib/domain/job/plan'
import type { TrialState } from '@/lib/domain/trial/trial'
import { countOf, formatCount } from '@/lib/values/format'
import { type Badge, trialBadge } from '@/lib/viewing/labels'
import type { RescoreReport, TrialVerdict } from './schemas/job'

function verdictOf({ id, status, verdict, score, error_code }: TrialState): TrialVerdict {
  return { id, status, verdict, score, error_code }
}

function placeOf({ agent, task, attempt }: TrialState): string {
  return JSON.stringify([agent, task, attempt])
}

/** The rescore only copied an error, and the original has played that Trial again since. */
function isOutdated(from: TrialState, to: TrialState): boolean {
  const isCopiedError = to.outcome === 'infrastructure_error' && to.error_code !== 'verifier_failed'
  return isCopiedError && from.executions > 1 && from.outcome !== 'infrastructure_error'
}

export function reportRescore(
  { job_id, refused = [] }: JobLink,
  originals: readonly TrialState[] | null,
  trials: readonly TrialState[],
): RescoreReport {
  const byPlace = new Map(originals?.map((trial) => [placeOf(trial), trial]))
  const inBoth = trials.flatMap((to) => {
    const from = byPlace.get(placeOf(to))
    return from ? [{ from, to, isReached: to.verdict !== null && !isOutdated(from, to) }] : []
  })
  const pairs = inBoth.filter(({ isReached }) => isReached)
  const changes = pairs
    .filter(({ from, to }) => from.verdict !== to.verdict)
    .map(({ from, to }) => {
      const { agent, task, attempt, reason } = to
      return { agent, task, attempt, reason, from: verdictOf(from), to: verdictOf(to) }
    })
  const moved = pairs.filter(({ from, to }) => from.verdict === to.verdict && from.score !== to.score)
  const missed = inBoth.filter(({ from, isReached }) => !isReached && from.verdict !== null)
  return {
    job_id,
    not_reached: missed.length,
    compared: originals && pairs.length,
    changes,
    score_changes: moved.length,
    refused,
  }
}

/** A Trial can fail a Verifier while it awaits review, and its usual badge would hide that change. */
export function verdictBadge(trial: TrialVerdict): Badge {
  const badge = trialBadge(trial, false)
  const isFailedEarly = trial.status === 'awaiting_review' && trial.verdict === 'failed'
  return isFailedEarly ? { kind: 'failed', label: 'Failed, awaiting review' } : badge
}

export function describeChanges(
  { compared, score_changes }: Pick<RescoreReport, 'compared' | 'score_changes'>,
  changed: number,
): string {
  if (compared === null) return 'The original Job is not here, so no verdict can be compared.'
  const verdicts = `${formatCount(changed)} of ${countOf(compared, 'Trial')} changed verdict.`
  if (score_changes === 0) return verdicts
  return `${verdicts} ${countOf(score_changes, 'other')} changed only in score.`
}

const MAX_NAMED_TASKS = 20

export function describeRefusal({ cause, tasks }: Refusal): string {
  const more = tasks.length - MAX_NAMED_TASKS
  const names =
    tasks.slice(0, MAX_NAMED_TASKS).join(', ') + (more > 0 ? ` and ${formatCount(more)} more` : '')
  return `Refused ${countOf(tasks.length, 'Task')} (${cause}): ${names}`
}

/** For a page, which must not grow with the Job: the link of a rescore names every Task that it refused. */
export function withoutRefusals(plan: JobPlan): JobPlan {
  if (!plan.link) return plan
  const { refused, ...link } = plan.link
  return { ...plan, link }
}
