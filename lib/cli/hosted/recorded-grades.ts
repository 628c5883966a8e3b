import type { CallOptions } from '@/lib/client/connection'
import { isTrialbookError } from '@/lib/domain/errors'
import type { ProjectAddress } from '@/lib/domain/job/hosted-link'
import { type JobIds, takenFrom, type TrialGrades, withBaselineIds } from '@/lib/domain/reviews/grades'
import { listLinks, readLink, wasRecorded } from '@/lib/formats/hosted-links'
import { hostedJobId, hostedTrialId, localJobKey } from '@/lib/hosted/publishing'
import { loadAudits } from '@/lib/store/audits/load-audits'
import { loadTrialStates } from '@/lib/store/jobs/get-job'
import { adoptGrades } from '@/lib/store/reviews/adopt-grades'
import { listGrades } from '@/lib/store/reviews/list-grades'
import { outgoingGrades } from '@/lib/store/reviews/outgoing-grades'
import type { Store } from '@/lib/store/store'
import { countOf } from '@/lib/values/format'
import { defaultReviewer } from '@/lib/system/default-reviewer'
import { printNote } from '../output'
import { hasHostedProject, HostedStore } from './hosted-store'
import { orWarn } from './or-warn'

/** For what a command can do without, so a server that is down costs it little. */
export const BRIEFLY: CallOptions = { retry: false, timeoutMs: 5_000 }

/** The hosted Job that a local one was recorded as, in the project that the settings name. */
export async function findRecording(
  { home }: Store,
  jobId: string,
  options?: CallOptions,
): Promise<{ hosted: HostedStore; id: string; address: ProjectAddress } | null> {
  if (!hasHostedProject() || !wasRecorded(home, jobId)) return null
  const hosted = new HostedStore(options)
  const project = await hosted.connection.project(options)
  const address = { server: hosted.site, project: project.id }
  const link = readLink(home, jobId, address)
  return link && { hosted, id: link.job_id, address }
}

/** Stores the grades that recorded Jobs were given in the hosted project. */
export async function pullGrades(store: Store, ...jobIds: string[]): Promise<void> {
  for (const jobId of jobIds) {
    try {
      await pullJob(store, jobId)
    } catch (error) {
      if (!isTrialbookError(error)) throw error
      printNote(`warning: Grades given in the hosted project may be missing. ${error.message}`)
      // Only a deleted Job leaves hope for the others.
      if (error.code !== 'not_found') return
    }
  }
}

/** This home's ids for the baseline of one of a Job's hosted audits. It need not have been recorded yet. */
async function findLocalBaseline(
  store: Store,
  jobId: string,
  { project, id }: { project: string; id: string },
): Promise<JobIds | null> {
  const asked = (await loadAudits(store.db, jobId)).flatMap(({ compares }) => compares?.baseline_job_id ?? [])
  const recorded = listLinks(store.home).map(({ localJobId }) => localJobId)
  const job_id = [...asked, ...recorded].find((local) => hostedJobId(project, localJobKey(local)) === id)
  if (!job_id) return null
  const trials = await loadTrialStates(store, job_id)
  const byHostedId = new Map(trials.map((trial) => [hostedTrialId(id, trial.id), trial.id]))
  return { job_id, trialIdOf: (hostedId) => byHostedId.get(hostedId) ?? hostedId }
}

async function pullJob(store: Store, jobId: string): Promise<void> {
  const recording = await findRecording(store, jobId, BRIEFLY)
  if (!recording) return
  const { hosted, id, address } = recording
  const grades = await withBaselineIds(
    takenFrom(address, await hosted.getGrades(id, defaultReviewer())),
    (baseline) => findLocalBaseline(store, jobId, { project: address.project, id: baseline }),
  )
  const { added, clashes } = await adoptGrades(store, jobId, grades, id)
  if (added > 0)
    printNote(`Took ${countOf(added, 'review')} of ${jobId} from the hosted project at ${hosted.site}`)
  for (const clash of clashes) printNote(`warning: From the hosted project: ${clash}`)
}

/** Sends the grades of a recorded Job's changed Trials at once, so that nobody there grades them again. */
export async function pushGrades(
  store: Store,
  jobId: string,
  isChanged: (trial: TrialGrades) => boolean,
): Promise<void> {
  await orWarn(`This is saved here only, until \`npx trialbook job record ${jobId}\`.`, async () => {
    const recording = await findRecording(store, jobId, BRIEFLY)
    if (!recording) return
    const { hosted, id, address: destination } = recording
    const all = await listGrades(store, jobId)
    const items = all.items.filter(isChanged)
    if (items.length === 0) return
    const warn = (message: string): void => printNote(`warning: ${message}`)
    const going = outgoingGrades(store, jobId, { grades: { ...all, items }, destination }, warn)
    const { added, clashes } = await hosted.adoptGrades(id, going)
    if (added > 0) printNote(`Sent ${countOf(added, 'review')} to the hosted project at ${hosted.site}`)
    for (const clash of clashes) printNote(`warning: In the hosted project: ${clash}`)
  })
}
