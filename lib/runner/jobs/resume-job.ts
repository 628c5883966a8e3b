import { TrialbookError } from '@/lib/domain/errors'
import { countOf } from '@/lib/domain/format'
import { countWhere } from '@/lib/domain/values/iterables'
import type { TaskPlan } from '@/lib/domain/job/plan'
import type { Step } from '@/lib/domain/recorder'
import { isUnderWay } from '@/lib/domain/trial/status'
import type { TrialState } from '@/lib/domain/trial/trial'
import type { JobReport } from '@/lib/results/report'
import { heartbeat, planSteps } from '../conduct-run'
import { timestamp } from '../execution/clock'
import { lacksOnlyScore, lacksResult } from './lacking'
import type { RunContext } from './open-eval'
import { withPinnedEval } from './open-pinned-eval'
import { requireAgentsEval, type SpendCap, withCap, writeInputs } from './pinned-inputs'
import { playJob } from './play-job'
import { RecordedJob } from './recorded-job'
import { SpendWatch } from './spend-watch'
import { closeLostExecutions, stillRunning, takeOver } from './take-over'

/** Where the evidence is stored, a rescore can finish the Trial without paying for its Agent again. */
function isOwedAnotherExecution(trial: TrialState, { withEvidence }: RecordedJob): boolean {
  return lacksResult(trial) && !lacksOnlyScore(trial, withEvidence)
}

function pointToRescore({ job, tally, withEvidence }: RecordedJob, { onProgress }: RunContext): boolean {
  const count = countWhere(tally.trials.values(), (trial) => lacksOnlyScore(trial, withEvidence))
  const message =
    `${countOf(count, 'Trial lacks', 'Trials lack')} only a score, so no Agent is run for that. ` +
    `Use: npx trialbook job rescore ${job.id} FILE`
  if (count > 0) onProgress?.({ type: 'warning', message })
  return count > 0
}

/** Whether a resume would have anything to do. */
export function isUnfinished(recorded: RecordedJob): boolean {
  const { ending, tally } = recorded
  const isLacking = (trial: TrialState): boolean =>
    isUnderWay(trial.status) || isOwedAnotherExecution(trial, recorded)
  return !ending || tally.trials.size === 0 || countWhere(tally.trials.values(), isLacking) > 0
}

function* reopen(recorded: RecordedJob, run: number, tasks: Map<string, TaskPlan>): Generator<Step> {
  yield heartbeat(run)
  // The first run may have died while it was planning.
  if (recorded.tasks.size < tasks.size) yield* planSteps(recorded.job, tasks.values())
  yield* closeLostExecutions(recorded)
  for (const trial of recorded.tally.trials.values()) {
    if (!isOwedAnotherExecution(trial, recorded)) continue
    const { id, executions } = trial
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
  requireAgentsEval(job)
  if (recorded.isBeingRun) throw stillRunning(recorded)
  if (!isUnfinished(recorded)) {
    if (pointToRescore(recorded, context)) return tally.report()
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
    pointToRescore(recorded, context)
    const opening = reopen(recorded, taken.run, open.outline.plan.tasks)
    return playJob(open, { ...taken, job, directory, tally, retries, maxSpendUsd, opening })
  })
}
