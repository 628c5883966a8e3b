import { eq } from 'drizzle-orm'
import { trials } from '@/db/schema'
import type { ImportedRun, Warn } from '@/lib/formats/import/import-format'
import { findJobOrNull } from '../jobs/job-row'
import type { Store } from '../store'
import { chooseIds, withIds } from './project-ids'

interface SettledRun {
  run: ImportedRun
  /** The stored Job has all of it and more, and must keep its own headline figures. */
  isEarlierCopy: boolean
}

/** An unfinished copy has provisional pins, names and figures, which must not replace those of the finished run. */
async function isOutgrown(
  store: Store,
  { job, ending, isOwnRecord }: ImportedRun,
  warn: Warn,
): Promise<boolean> {
  if (isOwnRecord || ending !== 'interrupted') return false
  if ((await findJobOrNull(store, job.id))?.ending !== 'completed') return false
  warn(
    `${job.name}: this copy is unfinished and the finished run is here already, so nothing is taken from it.`,
  )
  return true
}

/** A run known only by its content is a stored Job when one of the two holds every Trial of the other. */
export async function settleIdentity(store: Store, read: ImportedRun, warn: Warn): Promise<SettledRun> {
  const idOf = await chooseIds(store, read.job.id)
  const run = withIds(read, idOf)
  if (!run.content) return { run, isEarlierCopy: await isOutgrown(store, run, warn) }
  const rows = await store.db.select({ id: trials.id }).from(trials).where(eq(trials.job_id, run.job.id))
  const stored = new Set(rows.map(({ id }) => id))
  const { trialIds, apartFrom } = run.content
  const shared = trialIds.filter((id) => stored.has(idOf(id)))
  if (shared.length === stored.size) return { run, isEarlierCopy: false }
  if (shared.length === trialIds.length) return { run, isEarlierCopy: true }
  warn(`${run.job.name}: it starts like Job ${run.job.id} and then differs, so it is a Job of its own.`)
  return settleIdentity(store, apartFrom(new Set(shared)), warn)
}
