import { TrialbookError } from '@/lib/domain/errors'
import { countWhere } from '@/lib/domain/values/iterables'
import type { JobPlan } from '@/lib/domain/job/plan'
import { recordAll, type Recorder, type Step } from '@/lib/domain/recorder'
import { WAITING_STATUSES } from '@/lib/domain/trial/status'
import type { TrialState } from '@/lib/domain/trial/trial'
import { clearCancelRequest, isCancelRequested, isSuperseded } from '@/lib/formats/job-folder/control'
import type { JobTally } from '@/lib/results/job-tally'
import type { JobReport } from '@/lib/results/report'
import { conductRun } from '../conduct-run'
import type { OpenEval } from './open-eval'
import { SpendWatch } from './spend-watch'

const CANCEL_POLL_MS = 200

interface FolderRun {
  job: JobPlan
  directory: string
  folder: Recorder
  tally: JobTally
  run: number
  retries: number
  maxSpendUsd?: number
  /** The steps that leave waiting every Trial that is to be played. */
  opening: Iterable<Step>
}

function tallying({ job, directory, folder, tally, run }: FolderRun): Recorder {
  return {
    async record(step) {
      if (isSuperseded(directory, run)) {
        throw new TrialbookError('conflict', `Another process has taken over the Job ${job.id}.`)
      }
      await folder.record(step)
      await tally.record(step)
    },
    flush: () => folder.flush(),
  }
}

/** Tells of each execution that ends. */
function reporting(
  recorder: Recorder,
  tally: JobTally,
  trials: number,
  { onProgress, spend }: OpenEval & { spend?: SpendWatch },
): Recorder {
  let finished = 0
  return {
    async record(step) {
      await recorder.record(step)
      if (step.type !== 'finish_execution') return
      const trial = tally.trials.get(step.trial_id)
      if (!trial) return
      spend?.update(trial)
      if (step.retrying)
        return onProgress?.({ type: 'retrying', trial, error: step.result.error_message ?? '' })
      finished += 1
      onProgress?.({ type: 'finished', trial, finished, trials })
    },
    flush: () => recorder.flush(),
  }
}

function isWaiting({ status }: TrialState): boolean {
  return WAITING_STATUSES.includes(status)
}

function* waitingTrials(tally: JobTally): Generator<TrialState> {
  for (const trial of tally.trials.values()) if (isWaiting(trial)) yield trial
}

/** One run of a Job in its folder: the first, or a resume. */
export async function playJob(open: OpenEval, folderRun: FolderRun): Promise<JobReport> {
  const { player, halt, outline, onProgress } = open
  const { job, directory, tally, run, retries, maxSpendUsd, opening } = folderRun
  const {
    concurrency,
    plan: { tasks },
  } = outline
  const recording = tallying(folderRun)
  await recordAll(recording, opening)
  const waiting = countWhere(tally.trials.values(), isWaiting)
  onProgress?.({
    type: 'planned',
    job,
    tasks: tasks.size,
    trials: waiting,
    directory,
  })

  const spend =
    maxSpendUsd === undefined ? undefined : new SpendWatch(job, maxSpendUsd, tally.trials.values())
  const findStopReason = (): string | null => spend?.stopReason ?? null
  const recorder = reporting(recording, tally, waiting, { ...open, spend })
  const watch = setInterval(() => isCancelRequested(directory) && halt.abort(), CANCEL_POLL_MS)
  try {
    await conductRun({
      run,
      job,
      tasks,
      trials: waitingTrials(tally),
      player,
      recorder,
      concurrency,
      retries,
      halt,
      findStopReason,
    })
  } finally {
    clearInterval(watch)
  }
  clearCancelRequest(directory)
  const report = tally.report()
  if (spend?.warning && !report.stopped) onProgress?.({ type: 'warning', message: spend.warning })
  return report
}
