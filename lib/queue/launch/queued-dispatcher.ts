import { TrialbookError } from '@/lib/domain/errors'
import { refuseSize } from '@/lib/domain/job/launch'
import type { QueuedRun, RunSettings } from '@/lib/domain/job/queued-run'
import { recordAll, type Step } from '@/lib/domain/recorder'
import { planSteps, planTrialSteps } from '@/lib/runner/conduct-run'
import { cancelLocally, handOverFolder } from '@/lib/runner/jobs/local-dispatcher'
import { assertWasRun, type NewJob, requeueSteps, type ResumeRequest } from '@/lib/runner/jobs/operations'
import { FolderSync } from '@/lib/store/folder-sync'
import type { JobRow } from '@/lib/store/jobs/job-row'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import type { Store } from '@/lib/store/store'
import type { Queue } from '../queue'
import { findDispatch, readStoredRecord, type StoredRecord } from './stored-record'

/** Which eval the workers load, and how many of its Trials they play at once. */
export type QueuedEval = Omit<QueuedRun, keyof RunSettings>

/** The queue refuses a Job that names a live runner, and this process only plans. */
function* withoutRunner(steps: Iterable<Step>): Generator<Step> {
  for (const step of steps) yield step.type === 'heartbeat' ? { ...step, runner: null } : step
}

/** Plans a Job straight into the store's project, with no folder, and gives its id. */
export async function startOnQueue(
  store: Store,
  queue: Queue,
  newJob: NewJob,
  source: QueuedEval,
): Promise<string> {
  const { job, tasks, trials, settings } = newJob
  // A rescore is as large as its original, which is already here.
  const tooLarge = trials ? null : refuseSize(job.agents.length * tasks.size * job.attempts)
  if (tooLarge) throw new TrialbookError('too_large', tooLarge)
  await recordAll(createStoreRecorder(store, job.id), withoutRunner(planSteps(job, tasks.values(), trials)))
  await queue.start(store, job.id, { ...source, ...settings })
  return job.id
}

function readFolder(store: Store, jobId: string): Promise<void> {
  return new FolderSync(store, () => {}).readFolder(jobId)
}

/** Queues a Job's next run. One that ran locally is first taken from its folder. `tasks` are all that it pinned. */
export async function resumeOnQueue(
  store: Store,
  queue: Queue,
  before: StoredRecord,
  { run, tasks = before.tasks, ...request }: ResumeRequest & { run: QueuedRun; tasks?: NewJob['tasks'] },
): Promise<void> {
  const { job, queued } = before
  if (!queued) {
    await handOverFolder(store.home, job.id)
    await readFolder(store, job.id)
  }
  const record = await readStoredRecord(store, job.id)
  // The first run may have died while it was planning.
  const unplanned = record.tasks.size < tasks.size ? planTrialSteps(job, tasks.values()) : []
  await queue.start(store, job.id, { ...run, steps: [...unplanned, ...requeueSteps(record, request)] })
}

/** Cancels a Job through the dispatcher that has it. A queued one ends later, once its workers have stopped. */
export async function cancelJob(store: Store, queue: Queue, job: JobRow): Promise<void> {
  assertWasRun(job.plan)
  if ((await findDispatch(store, job)).queued) return queue.cancel(store, job.id)
  await cancelLocally(store.home, job.id)
  await readFolder(store, job.id)
}
