import { TrialbookError } from '@/lib/domain/errors'
import { createReceipt } from '@/lib/domain/trial/execution'
import { isRescore } from '@/lib/domain/job/plan'
import type { FinishExecutionStep, Recorder } from '@/lib/domain/recorder'
import { claimNextRun, clearCancelRequest } from '@/lib/formats/job-folder/control'
import { createFolderRecorder } from '@/lib/formats/job-folder/writer'
import { endedByLoss } from '../lost-result'
import { indexByName } from '../plan'
import { failedWith } from '../player'
import type { RecordedJob } from './recorded-job'

export function stillRunning({ job }: RecordedJob): TrialbookError {
  const advice = `To stop it, run: npx trialbook job cancel ${job.id}`
  return new TrialbookError('conflict', `Another process is running the Job ${job.id}. ${advice}`)
}

/** Makes this process the one writer of a Job that nobody is running. Null when another was quicker. */
export async function takeOver(recorded: RecordedJob): Promise<{ run: number; folder: Recorder } | null> {
  const { directory } = recorded
  if ((await recorded.catchUp()) || recorded.isBeingRun) return null
  const run = claimNextRun(directory, recorded.run)
  if (run === null) return null
  clearCancelRequest(directory)
  const folder = createFolderRecorder(directory)
  // Mending the folder finishes each execution that has its receipt.
  await recorded.catchUp()
  return { run, folder }
}

/** Ends each execution that was under way when its process died, and queues its Trial again unless its Agent had finished. */
export function* closeLostExecutions(recorded: RecordedJob): Generator<FinishExecutionStep> {
  const { job, tally, inputs } = recorded
  const findAgent = indexByName(job.agents)
  const findTask = indexByName(recorded.tasks)
  const failure = failedWith('interrupted', 'The run was interrupted before this execution ended.')
  for (const trial of tally.trials.values()) {
    const lost = recorded.openExecutions.get(trial.id)
    if (!lost) continue
    const executionId = trial.executions - 1
    const subject = { job, agent: findAgent(trial.agent), task: findTask(trial.task), trial, executionId }
    const modelFree = inputs.model_free_agents.includes(trial.agent)
    const { result, measured } = endedByLoss(failure, {
      ...subject,
      ...lost,
      status: trial.status,
      modelFree,
    })
    yield {
      type: 'finish_execution',
      trial_id: trial.id,
      execution_id: executionId,
      result: { ...result, ...(isRescore(job) && { carried_over: true }) },
      receipt: { ...createReceipt(subject), ...measured },
      retrying: !recorded.withEvidence.has(trial.id),
    }
  }
}
