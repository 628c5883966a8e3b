import { HostedRecorder } from '@/lib/client/hosted-recorder'
import { hostedJobUrl, type PublishedJob } from '@/lib/client/published-job'
import { connectionOf, type Studio } from '@/lib/client/studio'
import { recordAll } from '@/lib/domain/recorder'
import { jobSteps } from '@/lib/store/export/job-steps'
import { findEvaluation, isJobInterrupted } from '@/lib/store/jobs/job-row'
import { listGrades } from '@/lib/store/reviews/list-grades'
import { outgoingGrades, withOnlyGrades } from '@/lib/store/reviews/outgoing-grades'
import type { Store } from '@/lib/store/store'
import { withSyncedStore } from '@/lib/store/with-synced-store'
import type { Settings } from '@/lib/system/settings'

/** From the store, which unlike a Job folder has the imports and the reviews. */
export async function publishStoredJob(
  store: Store,
  studio: Studio,
  localJobId: string,
  to?: string,
): Promise<PublishedJob> {
  const job = await findEvaluation(store, localJobId)
  const connection = connectionOf(studio)
  const destination = { server: connection.server, project: (await connection.project()).id }
  const warnings: string[] = []
  const grades = await listGrades(store, job.id)
  const going = outgoingGrades(store, job.id, { grades, destination }, (message) => warnings.push(message))
  const recorder = new HostedRecorder({ connection, home: store.home, to })
  const steps = jobSteps(store, { ...job.plan, name: job.name, tags: job.tags })
  await recordAll(recorder, withOnlyGrades(going, steps))
  // Or it would look alive until its heartbeat ran out.
  if (job.ending === null && isJobInterrupted(store, job))
    await recordAll(recorder, [
      { type: 'finish_job', run: job.run, at: null, ending: 'interrupted', reason: null },
    ])
  const id = recorder.jobId!
  return {
    id,
    url: hostedJobUrl(studio.url, id),
    trials: recorder.trialCount,
    added: { executions: recorder.executionsAdded, reviews: recorder.grades.added },
    warnings: [...warnings, ...recorder.grades.clashes],
  }
}

export function publishFromHome(
  settings: Settings,
  studio: Studio,
  localJobId: string,
  to?: string,
): Promise<PublishedJob> {
  return withSyncedStore(settings, process.emitWarning, (store) =>
    publishStoredJob(store, studio, localJobId, to),
  )
}
