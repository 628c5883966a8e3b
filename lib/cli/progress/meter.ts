import { formatCost } from '@/lib/domain/spend/format-amount'
import { costOf, NO_USAGE, sumUsage } from '@/lib/domain/spend/usage'
import { type TrialState, wasCarried } from '@/lib/domain/trial/trial'
import { wholeSpend } from '@/lib/results/job-totals'
import { formatCount, formatDuration } from '@/lib/values/format'
import { trialBadge } from '@/lib/viewing/labels'

const BAR_WIDTH = 20
/** The first Trials to end are the quickest, so a guess from fewer would flatter. */
const MIN_TRIALS_FOR_ESTIMATE = 3

/** Counts the Trials of a run as they end, and puts that in one line. */
export class ProgressMeter {
  private readonly counts = new Map<string, number>()
  private ended = 0
  private carried = 0
  private spend = NO_USAGE

  constructor(private readonly run: { trials: number; simulated: boolean; startedAt: number }) {}

  add(
    trial: TrialState,
    label = trialBadge({ ...trial, error_code: null }, false).label.toLowerCase(),
  ): void {
    this.counts.set(label, (this.counts.get(label) ?? 0) + 1)
    this.ended += 1
    if (wasCarried(trial)) this.carried += 1
    this.spend = sumUsage([this.spend, wholeSpend(trial.spend)])
  }

  describe(now: number): string {
    const { ended, run } = this
    const filled = Math.floor((ended / Math.max(run.trials, 1)) * BAR_WIDTH)
    // Trials that were carried over say nothing of how long one takes to play.
    const timed = ended - this.carried || ended
    const msLeft = ((now - run.startedAt) / timed) * (run.trials - ended)
    const parts = [
      `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${formatCount(ended)}/${formatCount(run.trials)}`,
      [...this.counts].map(([label, count]) => `${formatCount(count)} ${label}`).join(', '),
      ended > 0 && `spend ${formatCost(costOf(this.spend))}${run.simulated ? ' (made up)' : ''}`,
      timed >= MIN_TRIALS_FOR_ESTIMATE &&
        `about ${formatDuration(Math.ceil(msLeft / 1000) * 1000).replace('.0', '')} left`,
    ]
    return parts.filter(Boolean).join(' · ')
  }
}
