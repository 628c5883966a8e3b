import { countOf, formatCount, formatDecimal, oneLine } from '@/lib/domain/format'
import { trialBadge } from '@/lib/domain/labels'
import type { TrialState } from '@/lib/domain/trial'
import type { RunProgress } from '@/lib/runner/run-eval-file'
import { printNote } from './output'

const REASON_WIDTH = 160

function nameOf({ agent, task, attempt }: TrialState): string {
  return `${agent} on ${task}, attempt ${attempt}`
}

function describeEnd(trial: TrialState): string {
  const score = trial.score === null ? '' : ` (${formatDecimal(trial.score)})`
  const needsReason = trial.verdict === 'failed' || trial.verdict === 'error'
  const reason = needsReason && trial.reason ? `. ${oneLine(trial.reason, REASON_WIDTH)}` : ''
  return `${trialBadge(trial, false).label}${score}${reason}`
}

function describeProgress(progress: RunProgress): string {
  switch (progress.type) {
    case 'planned': {
      const { job, tasks, trials, directory } = progress
      const factors = [
        countOf(job.agents.length, 'Agent'),
        countOf(tasks, 'Task'),
        countOf(job.attempts, 'attempt'),
      ]
      return `${job.name}: ${factors.join(' × ')} = ${countOf(trials, 'Trial')}\nRecording to ${directory}`
    }
    case 'retrying':
      return `Retrying ${nameOf(progress.trial)}: ${oneLine(progress.error, REASON_WIDTH)}`
    case 'finished': {
      const { trial, finished, trials } = progress
      return `[${formatCount(finished)}/${formatCount(trials)}] ${nameOf(trial)}: ${describeEnd(trial)}`
    }
    case 'warning':
      return `warning: ${progress.message}`
  }
}

export function printProgress(progress: RunProgress): void {
  printNote(describeProgress(progress))
}
