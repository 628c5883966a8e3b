import { TrialbookError } from '@/lib/domain/errors'
import { adviseOnCap } from '@/lib/domain/job/ending-cause'
import { isRescore } from '@/lib/domain/job/plan'
import type { JobReport } from '@/lib/results/schemas/job'
import type { RunProgress } from '@/lib/runner/run-eval-file'
import { addOutageAdvice } from '@/lib/system/outage'
import { onInterrupts } from '../interrupts'
import { adviseOnCost, formatEnding, formatFailures, formatJobSummary } from '../text/job'
import { type OutputOptions, printLongJson, printNote, printResult } from '../output'
import { pageLink } from '../text/page-link'
import { openProgressDisplay, type ProgressWords } from './display'
import { adviseNextSteps, leftTrialsUndone } from './next-steps'
import { storing } from './store-run'

const INTERRUPTED_STATUS = 130

export interface RunHooks {
  signal: AbortSignal
  onProgress(progress: RunProgress): void
}

export type Run = (hooks: RunHooks) => Promise<JobReport>

/** The first Ctrl-C cancels the Job and keeps its record whole. A second one ends the process at once. */
function cancelOnInterrupt(onCancel: () => void): AbortSignal {
  const controller = new AbortController()
  function cancel(): void {
    onCancel()
    controller.abort()
  }
  onInterrupts(cancel, () => process.exit(INTERRUPTED_STATUS))
  return controller.signal
}

function formatRun(report: JobReport): string {
  const details = report.rescore ? [] : [adviseOnCost(report), formatFailures(report)]
  const parts = [formatJobSummary(report), ...details, pageLink(`/jobs/${report.id}`)]
  return `\n${parts.filter(Boolean).join('\n\n')}`
}

/** Draws a run's progress, and cancels it at Ctrl-C. */
export async function withProgress<Result>(
  run: (hooks: RunHooks) => Promise<Result>,
  words?: ProgressWords,
): Promise<{ result: Result; hasPlayed: boolean }> {
  const display = openProgressDisplay(words)
  const signal = cancelOnInterrupt(() =>
    display.show({ type: 'warning', message: 'Cancelling. Press Ctrl-C again to stop at once.' }),
  )
  let advice = 'Afterwards, run the command again.'
  let hasPlayed = false
  function onProgress(progress: RunProgress): void {
    hasPlayed ||= progress.type === 'planned'
    if (progress.type === 'planned' && !isRescore(progress.job))
      advice = `The finished Trials are kept. To go on: npx trialbook job resume ${progress.job.id}`
    display.show(progress)
  }
  const result = await run({ signal, onProgress })
    .catch((error: unknown) => Promise.reject(addOutageAdvice(error, advice)))
    .finally(display.close)
  return { result, hasPlayed }
}

/** Prints a run's result and sets the exit status. */
async function printRun(report: JobReport, hasPlayed: boolean, options: OutputOptions): Promise<JobReport> {
  if (options.json) await printLongJson(report)
  else printResult(report, options, formatRun)

  const isCapped = adviseOnCap(report.id, report.ending_cause) !== null
  // A resume with nothing to play has said what is left to do.
  if (hasPlayed && !isCapped) for (const line of adviseNextSteps(report)) printNote(line)
  if (report.ending_reason)
    throw new TrialbookError('unavailable', `The Job stopped. ${formatEnding(report)}`)
  if (leftTrialsUndone(report) || report.status === 'failed') process.exitCode = 1
  return report
}

/** Draws a run's progress, and prints its result. */
export async function showRun(options: OutputOptions, run: Run): Promise<JobReport> {
  const { result, hasPlayed } = await withProgress(storing(run))
  return printRun(result, hasPlayed, options)
}

/**
 * For a run that gives its Job's id, and whose result only the store knows, as with reviews. The store is asked after
 * `storing` has ended, or both would read the same steps.
 */
export async function showStoredRun(
  options: OutputOptions,
  run: (hooks: RunHooks) => Promise<string>,
): Promise<JobReport> {
  const [{ withStore }, { getJobReport }] = await Promise.all([
    import('../with-store'),
    import('@/lib/store/jobs/get-job'),
  ])
  const { result: id, hasPlayed } = await withProgress(storing(run))
  return printRun(await withStore((store) => getJobReport(store, id)), hasPlayed, options)
}
