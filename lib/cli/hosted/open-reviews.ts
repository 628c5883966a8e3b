import { hasHostedProject, type HostedStore } from './hosted-store'
import { listOpenReviews } from '@/lib/store/reviews/queue/list-open-reviews'
import type { OpenReview } from '@/lib/results/schemas/reviews'
import type { Store } from '@/lib/store/store'
import { withStore } from '../with-store'
import { askHosted, type Found, type HostedOptions, lookUp } from './look-up'
import { orWarn } from './or-warn'
import { BRIEFLY, pullGrades } from './recorded-grades'

async function listStillOpen(store: Store): Promise<OpenReview[]> {
  if (!hasHostedProject()) return listOpenReviews(store)
  const before = await listOpenReviews(store)
  await pullGrades(store, ...new Set(before.map(({ job_id }) => job_id)))
  return listOpenReviews(store)
}

/** With no Job named, the hosted project is asked when nothing waits on this machine. */
export async function findOpenReviews(
  job: string | undefined,
  options: HostedOptions,
): Promise<Found<OpenReview[]>> {
  const hosted = (project: HostedStore): Promise<OpenReview[]> => project.listOpenReviews(job)
  if (job !== undefined) return lookUp('Job', job, options, { local: listOpenReviews, hosted })
  if (options.hosted) return askHosted('The list comes', hosted)
  const local = { result: await withStore(listStillOpen), site: null }
  if (local.result.length > 0 || !hasHostedProject()) return local
  return (
    (await orWarn("This is only this machine's list.", () => askHosted('The list comes', hosted, BRIEFLY))) ??
    local
  )
}
