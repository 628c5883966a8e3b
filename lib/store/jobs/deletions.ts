import { eq } from 'drizzle-orm'
import { deletedJobs } from '@/db/schema'
import { deriveId } from '@/lib/values/hash'
import type { Store } from '../store'

export async function wasDeleted({ db }: Store, jobId: string): Promise<boolean> {
  return (await db.$count(deletedJobs, eq(deletedJobs.id, jobId))) > 0
}

export async function forgetDeletion({ db }: Store, jobId: string): Promise<void> {
  await db.delete(deletedJobs).where(eq(deletedJobs.id, jobId))
}

/** The same until that Job is deleted, so that a home holds the example once. */
export async function exampleJobId(store: Store): Promise<string> {
  let id = deriveId('job', 'demo')
  while (await wasDeleted(store, id)) id = deriveId('job', id)
  return id
}
