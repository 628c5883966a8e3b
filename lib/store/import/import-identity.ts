import { eq } from 'drizzle-orm'
import { trials } from '@/db/schema'
import type { ImportedRun, Warn } from '@/lib/formats/import/import-format'
import type { Store } from '../store'
import { chooseIds, withIds } from './project-ids'

interface SettledRun {
  run: ImportedRun
  /** The stored Job has all of it and more, and must keep its own headline figures. */
  isEarlierCopy: boolean
}

/** A run known only by its content is a stored Job when one of the two holds every Trial of the other. */
export async function settleIdentity(store: Store, read: ImportedRun, warn: Warn): Promise<SettledRun> {
  const idOf = await chooseIds(store, read.job.id)
  const run = withIds(read, idOf)
  if (!run.content) return { run, isEarlierCopy: false }
  const rows = await store.db.select({ id: trials.id }).from(trials).where(eq(trials.job_id, run.job.id))
  const stored = new Set(rows.map(({ id }) => id))
  const { trialIds, apartFrom } = run.content
  const shared = trialIds.filter((id) => stored.has(idOf(id)))
  if (shared.length === stored.size) return { run, isEarlierCopy: false }
  if (shared.length === trialIds.length) return { run, isEarlierCopy: true }
  warn(`${run.job.name}: it starts like Job ${run.job.id} and then differs, so it is a Job of its own.`)
  return settleIdentity(store, apartFrom(new Set(shared)), warn)
}
