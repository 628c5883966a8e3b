import { dirname, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '@/lib/domain/errors'
import { recordAll } from '@/lib/domain/recorder'
import { JobFolderReader } from '@/lib/formats/job-folder/reader'
import { isTransient } from './connection'
import { HostedRecorder } from './hosted-recorder'
import { hostedJobUrl } from './published-job'
import { connectionOf, type Studio } from './studio'

const POLL_MS = 200
const RETRY_MS = 3_000
/** The next round is the retry, and a server that hangs must not hold up the end of a run for long. */
const CALLS = { retry: false, timeoutMs: 20_000 }

export interface TrackerOptions {
  /** A hosted Job that is planned already. By default the run gets one of its own. */
  to?: string
  /** Called once the hosted Job has a page. */
  onPlanned?(job: { id: string; url: string }): void
  /** Called when the server stops taking reports. The run goes on. */
  onError?(message: string): void
}

export interface TrackedJob {
  /** Both are null if the server was never reached. */
  id: string | null
  url: string | null
  /** Why the hosted Job lacks something. Null when it is whole. */
  error: string | null
}

/** Sends steps from the Job folder, so the run never waits for the server. After a failure it starts from the first step. */
export async function followFolder(
  studio: Studio,
  directory: string,
  { to, onPlanned, onError }: TrackerOptions,
  ended: AbortSignal,
): Promise<TrackedJob> {
  const destination = {
    connection: connectionOf(studio),
    home: dirname(dirname(resolve(directory))),
    to,
    calls: CALLS,
  }
  const tracked: TrackedJob = { id: null, url: null, error: null }
  let reader = new JobFolderReader(directory)
  let recorder = new HostedRecorder(destination)
  for (;;) {
    const isLastRound = ended.aborted
    const failure = await recordAll(recorder, reader.newSteps()).then(
      () => null,
      (error: unknown) => error,
    )
    if (recorder.jobId && !tracked.id) {
      const job = { id: recorder.jobId, url: hostedJobUrl(studio.url, recorder.jobId) }
      Object.assign(tracked, job)
      onPlanned?.(job)
    }
    const isNewFailure = failure !== null && tracked.error === null
    if (isNewFailure && !isLastRound) onError?.(messageOf(failure))
    tracked.error = failure ? messageOf(failure) : null
    // A first failure at the very end gets one more try.
    if ((isLastRound && !isNewFailure) || (failure && !isTransient(failure))) return tracked
    if (failure) {
      reader = new JobFolderReader(directory)
      recorder = new HostedRecorder(destination)
    }
    await sleep(failure ? RETRY_MS : POLL_MS, null, { signal: ended }).catch(() => {})
  }
}
