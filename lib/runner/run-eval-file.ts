import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { TrialbookError } from '@/lib/domain/errors'
import { deriveId } from '@/lib/domain/hash'
import type { JobPlan } from '@/lib/domain/plan'
import { recordAll, type Recorder } from '@/lib/domain/recorder'
import type { TrialState } from '@/lib/domain/trial'
import { createFolderRecorder } from '@/lib/formats/job-folder/writer'
import { JobTally } from '@/lib/results/job-tally'
import type { JobReport } from '@/lib/results/report'
import { jobDirectory, type Settings } from '@/lib/system/settings'
import { ChildPlayer } from './child/child-player'
import type { EvalOutline } from './child/protocol'
import { conductRun, planSteps } from './conduct-run'
import { timestamp } from './execution/clock'
import type { Overrides } from './load/resolve-eval'
import { writeSnapshot } from './pins/snapshot'

const DEFAULT_RETRIES = 2

export type RunProgress =
  /** The Job's folder exists, and no Trial has started. */
  | { type: 'planned'; job: JobPlan; tasks: number; trials: number; directory: string }
  | { type: 'retrying'; trial: TrialState; error: string }
  | { type: 'finished'; trial: TrialState; finished: number; trials: number }
  | { type: 'warning'; message: string }

export interface RunRequest {
  file: string
  settings: Pick<Settings, 'home'>
  overrides?: Overrides & { retries?: number }
  /** A new id by default. A Job that already has a folder is refused. */
  jobId?: string
  /** Aborting it cancels the Job, which still gets its report. */
  signal?: AbortSignal
  onProgress?: (progress: RunProgress) => void
}

/** Records to the folder, keeps the tally, and tells of each execution that ends. */
function tallying(folder: Recorder, tally: JobTally, { onProgress }: RunRequest): Recorder {
  let finished = 0
  return {
    async record(step) {
      await folder.record(step)
      await tally.record(step)
      if (step.type !== 'finish_execution') return
      const trial = tally.trials.get(step.trial_id)
      if (!trial) return
      if (step.retrying)
        return onProgress?.({ type: 'retrying', trial, error: step.result.error_message ?? '' })
      finished += 1
      onProgress?.({ type: 'finished', trial, finished, trials: tally.trials.size })
    },
    flush: () => folder.flush(),
  }
}

function planJob(id: string, { plan, snapshot }: EvalOutline): JobPlan {
  const origin = { kind: 'run', eval_file: snapshot.evalFile } as const
  return { ...plan.job, id, tags: [], created_at: timestamp(), origin, link: null }
}

/** Runs an eval file as a new Job in the home's Job folders. It needs no server and no database. */
export async function runEvalFile(request: RunRequest): Promise<JobReport> {
  const { file, settings, signal, onProgress, jobId = deriveId('job', randomUUID()) } = request
  const { retries = DEFAULT_RETRIES, ...overrides } = request.overrides ?? {}
  const directory = jobDirectory(settings.home, jobId)
  if (existsSync(directory)) throw new TrialbookError('conflict', `The Job ${jobId} already exists.`)

  const halt = new AbortController()
  const cancel = (): void => halt.abort()
  const player = new ChildPlayer({ file, overrides }, halt.signal)
  if (signal?.aborted) cancel()
  signal?.addEventListener('abort', cancel)
  try {
    const outline = await player.open()
    const { tasks } = outline.plan
    const job = planJob(jobId, outline)
    const tally = new JobTally()
    const recorder = tallying(createFolderRecorder(directory), tally, request)
    await recordAll(recorder, planSteps(job, tasks))
    await writeSnapshot(directory, outline.snapshot)
    onProgress?.({ type: 'planned', job, tasks: tasks.length, trials: tally.trials.size, directory })

    const { concurrency } = outline
    const trials = tally.trials.values()
    await conductRun({ run: 0, job, tasks, trials, player, recorder, concurrency, retries, halt })
    return tally.report()
  } finally {
    const message = await player.close()
    signal?.removeEventListener('abort', cancel)
    if (message) onProgress?.({ type: 'warning', message })
  }
}
