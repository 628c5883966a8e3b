import { HostedRecorder } from '@/lib/client/hosted-recorder'
import { hostedJobUrl, type PublishedJob } from '@/lib/client/published-job'
import { connectionOf, type Studio } from '@/lib/client/studio'
import { recordAll } from '@/lib/domain/recorder'
import { jobSteps } from '@/lib/store/export/job-steps'
import { FolderSync } from '@/lib/store/folder-sync'
import { findJob, isJobInterrupted } from '@/lib/store/jobs/job-row'
import { openStore, type Store } from '@/lib/store/store'
import type { Settings } from '@/lib/system/settings'

/** From the store, which unlike a Job folder has the imports and the reviews. */
export async function publishStoredJob(
  store: Store,
  studio: Studio,
  localJobId: string,
  to?: string,
): Promise<PublishedJob> {
  const job = await findJob(store, localJobId)
  const recorder = new HostedRecorder({ connection: connectionOf(studio), home: store.home, to })
  await recordAll(recorder, jobSteps(store, { ...job.plan, name: job.name, tags: job.tags }))
  // Or it would look alive until its heartbeat ran out.
  if (job.ending === null && isJobInterrupted(job))
    await recordAll(recorder, [
      { type: 'finish_job', run: job.run, at: null, ending: 'interrupted', reason: null },
    ])
  const id = recorder.jobId!
  return {
    id,
    url: hostedJobUrl(studio.url, id),
    trials: recorder.trialCount,
    added: { executions: recorder.executionsAdded, reviews: recorder.grades.added },
    warnings: [...recorder.grades.clashes],
  }
}

export async function publishFromHome(
  settings: Settings,
  studio: Studio,
  localJobId: string,
  to?: string,
): Promise<PublishedJob> {
  const store = await openStore(settings)
  try {
    await new FolderSync(store, (message) => process.emitWarning(message)).catchUp()
    return await publishStoredJob(store, studio, localJobId, to)
  } finally {
    await store.close()
  }
}
