import { createLogUpdate } from 'log-update'
import type { TrialState } from '@/lib/domain/trial/trial'
import { hasSimulatedSpend } from '@/lib/results/job-totals'
import type { RunProgress } from '@/lib/runner/run-eval-file'
import { printNote } from '../output'
import { describeProgress } from './lines'
import { ProgressMeter } from './meter'

const REDRAW_MS = 200

export interface ProgressDisplay {
  show(progress: RunProgress): void
  close(): void
}

export interface ProgressWords {
  describe(progress: RunProgress): string
  /** What the bar counts a Trial that has ended as. Its verdict by default. */
  countAs?(trial: TrialState): string
}

/** A bar that is redrawn in place. Only what went wrong with the run itself gets a line above it. */
function barDisplay({ describe, countAs }: ProgressWords): ProgressDisplay {
  const bar = createLogUpdate(process.stderr, { showCursor: true })
  let meter: ProgressMeter | undefined
  const timer = setInterval(() => meter && bar(meter.describe(performance.now())), REDRAW_MS)
  return {
    show(progress) {
      if (progress.type === 'planned') {
        const simulated = hasSimulatedSpend(progress.job)
        meter = new ProgressMeter({ trials: progress.trials, simulated, startedAt: performance.now() })
      }
      if (progress.type === 'finished') meter?.add(progress.trial, countAs?.(progress.trial))
      if (progress.type === 'finished' && progress.trial.verdict !== 'error') return
      bar.clear()
      printNote(describe(progress))
    },
    close() {
      clearInterval(timer)
      bar.clear()
    },
  }
}

export function openProgressDisplay(words: ProgressWords = { describe: describeProgress }): ProgressDisplay {
  if (process.stderr.isTTY && process.env.TERM !== 'dumb') return barDisplay(words)
  return { show: (progress) => printNote(words.describe(progress)), close() {} }
}
