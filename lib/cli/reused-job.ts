import type { StoredJob } from '@/lib/domain/job/stored-job'
import { findJobPlan } from '@/lib/formats/job-folder/documents'
import { namesFolder, openJobFolder } from '@/lib/formats/job-folder/stored-job'
import type { StoredRecord } from '@/lib/queue/launch/stored-record'
import { printNote } from './output'

const warn = (message: string): void => printNote(`warning: ${message}`)

/** Opens what `--reuse` names. Only a Job that is not named by its folder needs the database. */
export async function withJobToReuse<Result>(
  typed: string,
  work: (reused: StoredJob) => Promise<Result>,
): Promise<Result> {
  if (namesFolder(typed)) return work(await openJobFolder(typed, warn))
  const { withStore } = await import('./with-store')
  const { toLocalJobId } = await import('./hosted/local-ids')
  const { pullGrades } = await import('./hosted/recorded-grades')
  const { findJob } = await import('@/lib/store/jobs/job-row')
  const { openStoredJob } = await import('@/lib/store/rescore/open-stored-job')
  return withStore(async (store) => {
    const { id } = await findJob(store, toLocalJobId(store, typed))
    await pullGrades(store, id)
    return work(await openStoredJob(store, id))
  })
}

/** Opens again the Job that this one reuses. Null if it reuses none, or that is gone. */
export async function withReusedJob<Result>(
  { job, inputs }: StoredRecord,
  work: (reused: StoredJob | null) => Promise<Result>,
): Promise<Result> {
  if (job.link?.kind !== 'reuse') return work(null)
  const folder = inputs?.reused_folder
  if (folder && findJobPlan(folder)?.id === job.link.job_id) return work(await openJobFolder(folder, warn))
  const { withStore } = await import('./with-store')
  const { findOriginal } = await import('@/lib/store/rescore/open-stored-job')
  return withStore(async (store) => work(await findOriginal(store, job)))
}
