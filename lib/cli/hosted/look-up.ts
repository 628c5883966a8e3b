import type { CallOptions } from '@/lib/client/connection'
import { isTrialbookError, TrialbookError } from '@/lib/domain/errors'
import type { FolderSync } from '@/lib/store/folder-sync'
import { findJob } from '@/lib/store/jobs/job-row'
import type { Store } from '@/lib/store/store'
import { findTrial } from '@/lib/store/trials/trial-row'
import { describeStorage } from '@/lib/system/home'
import { readSettings } from '@/lib/system/settings'
import { printNote } from '../output'
import { withStore } from '../with-store'
import { hasHostedProject, HostedStore } from './hosted-store'
import { pullGrades } from './recorded-grades'

export interface HostedOptions {
  hosted?: boolean
}

export interface Found<Result> {
  result: Result
  /** The address of the server that answered. Null for this machine's own store. */
  site: string | null
}

interface Ways<Result> {
  local(store: Store, id: string, sync: FolderSync): Promise<Result>
  hosted(project: HostedStore): Promise<Result>
}

type Noun = 'Job' | 'Trial'

async function findLocally(
  store: Store,
  noun: Noun,
  typed: string,
): Promise<{ id: string; job_id: string } | TrialbookError> {
  try {
    if (noun === 'Trial') return await findTrial(store, typed)
    const { id } = await findJob(store, typed)
    return { id, job_id: id }
  } catch (error) {
    if (!isTrialbookError(error, 'not_found')) throw error
    if (hasHostedProject()) return error
    const lister = noun === 'Job' ? 'job list' : 'job show latest'
    const advice = `Looked in ${describeStorage(readSettings())}. For ids, run: npx trialbook ${lister}`
    throw new TrialbookError('not_found', `${error.message}\n${advice}`)
  }
}

export async function askHosted<Result>(
  subject: string,
  ask: (project: HostedStore) => Promise<Result>,
  options?: CallOptions,
): Promise<Found<Result>> {
  const project = new HostedStore(options)
  const result = await ask(project)
  printNote(`${subject} from the hosted project at ${project.site}`)
  return { result, site: project.site }
}

/** Answers from this machine's store, with the grades given since the Job was recorded, or else from the hosted project. */
export async function lookUp<Result>(
  noun: Noun,
  typed: string,
  options: HostedOptions,
  ways: Ways<Result>,
  inStore = withStore,
): Promise<Found<Result>> {
  const subject = `${noun} ${typed} comes`
  if (options.hosted) return askHosted(subject, ways.hosted)
  const local = await inStore(async (store, sync) => {
    const found = await findLocally(store, noun, typed)
    if (found instanceof Error) return found
    await pullGrades(store, found.job_id)
    return { result: await ways.local(store, found.id, sync), site: null }
  })
  if (!(local instanceof Error)) return local
  try {
    return await askHosted(subject, ways.hosted)
  } catch (error) {
    if (!isTrialbookError(error)) throw error
    const message = `${noun} "${typed}" is not on this machine, so the hosted project was asked. ${error.message}`
    throw new TrialbookError(error.code, message, { cause: error })
  }
}
