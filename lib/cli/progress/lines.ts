import type { JobPlan } from '@/lib/domain/job/plan'
import type { ToldTrial } from '@/lib/domain/job/progress-event'
import { wasCarried } from '@/lib/domain/trial/trial'
import type { RunProgress } from '@/lib/runner/run-eval-file'
import { countOf, formatCount, formatScore, oneLine } from '@/lib/values/format'
import { trialBadge } from '@/lib/viewing/labels'

const REASON_WIDTH = 160

function nameOf({ agent, task, attempt }: ToldTrial): string {
  return `${agent} on ${task}, attempt ${attempt}`
}

function describeEnd(trial: ToldTrial): string {
  const score = trial.score === null ? '' : ` (${formatScore(trial.score)})`
  const needsReason = trial.verdict === 'failed' || trial.verdict === 'error'
  const reason = needsReason && trial.reason ? `. ${oneLine(trial.reason, REASON_WIDTH)}` : ''
  return `${nameOf(trial)}: ${trialBadge(trial, false).label}${score}${reason}`
}

export function describeFinished(trial: ToldTrial, finished: number, trials: number): string {
  return `[${formatCount(finished)}/${formatCount(trials)}] ${describeEnd(trial)}`
}

export function describePlan(
  { name, agents, attempts }: Pick<JobPlan, 'name' | 'agents' | 'attempts'>,
  tasks: number,
): string {
  const factors = [countOf(agents.length, 'Agent'), countOf(tasks, 'Task'), countOf(attempts, 'attempt')]
  return `${name}: ${factors.join(' × ')} = ${countOf(agents.length * tasks * attempts, 'Trial')}`
}

export function describeProgress(progress: RunProgress): string {
  switch (progress.type) {
    case 'planned': {
      const { job, tasks, trials, directory } = progress
      const left =
        trials < job.agents.length * tasks * job.attempts ? `, ${formatCount(trials)} left to run` : ''
      return `${describePlan(job, tasks)}${left}\nRecording to ${directory}`
    }
    case 'retrying':
      return `Retrying ${nameOf(progress.trial)}: ${oneLine(progress.error, REASON_WIDTH)}`
    case 'finished':
      return (
        describeFinished(progress.trial, progress.finished, progress.trials) +
        (wasCarried(progress.trial) ? " [Agent's work carried over]" : '')
      )
    case 'note':
      return progress.message
    case 'warning':
      return `warning: ${progress.message}`
  }
}
