import { TrialbookError } from '@/lib/domain/errors'
import type { TaskPlan } from '@/lib/domain/plan'
import type { Step } from '@/lib/domain/recorder'
import { isUnderWay } from '@/lib/domain/status'
import type { TrialState } from '@/lib/domain/trial'
import type { JobReport } from '@/lib/results/report'
import { heartbeat, planSteps } from '../conduct-run'
import { timestamp } from '../execution/clock'
import type { RunContext } from './open-eval'
import { withPinnedEval } from './open-pinned-eval'
import { type SpendCap, withCap, writeInputs } from './pinned-inputs'
import { playJob } from './play-job'
import { RecordedJob } from './recorded-job'
import { SpendWatch } from './spend-watch'
import { closeLostExecutions, stillRunning, takeOver } from './take-over'

/** It ended without a result, through no fault of its Agent. Playing any other again would be a second chance. */
function isOwedAnotherExecution({ status, outcome }: TrialState): boolean {
  return status === 'cancelled' || (status === 'failed' && outcome === 'infrastructure_error')
}

/** Whether a resume would have anything to do. */
export function isUnfinished({ ending, tally }: RecordedJob): boolean {
  const trials = [...tally.trials.values()]
  return (
    !ending ||
    trials.length === 0 ||
    trials.some((trial) => isUnderWay(trial.status) || isOwedAnotherExecution(trial))
  )
}

function* reopen(recorded: RecordedJob, run: number, tasks: readonly TaskPlan[]): Generator<Step> {
  yield heartbeat(run)
  // The first run may have died while it was planning.
  if (recorded.tasks.length < tasks.length) yield* planSteps(recorded.job, tasks)
  yield* closeLostExecutions(recorded)
  for (const { id, executions } of [...recorded.tally.trials.values()].filter(isOwedAnotherExecution)) {
    yield { type: 'set_status', trial_id: id, execution_id: executions, status: 'queued', at: timestamp() }
  }
}

/** Plays what a Job lacks, from its pinned inputs. The report knows the folder alone, and so no reviews. */
export async function resumeJob(
  jobId: string,
  { maxSpend, ...context }: RunContext & { maxSpend?: SpendCap },
): Promise<JobReport> {
  const recorded = await RecordedJob.read(context.settings.home, jobId)
  const { job, directory, tally } = recorded
  const inputs = withCap(recorded.inputs, maxSpend)
  const { retries, max_spend_usd: maxSpendUsd } = inputs
  if (recorded.isBeingRun) throw stillRunning(recorded)
  if (!isUnfinished(recorded)) {
    context.onProgress?.({
      type: 'warning',
      message: 'Nothing is missing from this Job, so nothing was run.',
    })
    return tally.report()
  }
  const refusal = maxSpendUsd && new SpendWatch(job, maxSpendUsd, tally.trials.values()).stopReason
  if (refusal) throw new TrialbookError('conflict', `Nothing was run. ${refusal}`)
  // The Job is left as it is until its eval has loaded.
  return withPinnedEval(recorded, context, async (open) => {
    const taken = await takeOver(recorded)
    if (!taken) throw stillRunning(recorded)
    if (maxSpend !== undefined) writeInputs(directory, inputs)
    const opening = reopen(recorded, taken.run, open.outline.plan.tasks)
    return playJob(open, { ...taken, job, directory, tally, retries, maxSpendUsd, opening })
  })
}
