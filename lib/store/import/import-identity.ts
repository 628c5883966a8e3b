import { eq } from 'drizzle-orm'
import { trials } from '@/db/schema'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { ImportedRun, Warn } from '@/lib/formats/import/import-format'
import { findJobOrNull } from '../jobs/job-row'
import type { Store } from '../store'
import { chooseIds, withIds } from './project-ids'

interface IdentifiedRun {
  run: ImportedRun
  /** The stored Job takes nothing from it, and so keeps its own pins and headline figures. */
  isLeftOut: boolean
}

/** Why a finished Job cannot take this copy: the copy's pins and figures would not describe the stored scores. */
function findConflict({ job, ending }: ImportedRun, stored: JobPlan): string | null {
  if (ending === 'interrupted') return 'this copy is unfinished, and the finished run is here already'
  const namesOf = ({ verifiers }: JobPlan): string =>
    verifiers
      .map(({ name }) => name)
      .sort()
      .join()
  return namesOf(job) === namesOf(stored)
    ? null
    : 'it was scored by other Verifiers when it was first imported'
}

async function conflictsWithStored(store: Store, run: ImportedRun, warn: Warn): Promise<boolean> {
  const stored = run.isOwnRecord ? null : await findJobOrNull(store, run.job.id)
  const cause = stored?.ending === 'completed' && findConflict(run, stored.plan)
  if (cause)
    warn(
      `${run.job.name}: ${cause}, so nothing is taken. To have this copy, delete the Job and import it again.`,
    )
  return Boolean(cause)
}

/** A run known only by its content is a stored Job when one of the two holds every Trial of the other. */
export async function identifyRun(store: Store, read: ImportedRun, warn: Warn): Promise<IdentifiedRun> {
  const idOf = await chooseIds(store, read.job.id)
  const run = withIds(read, idOf)
  if (!run.content) return { run, isLeftOut: await conflictsWithStored(store, run, warn) }
  const rows = await store.db.select({ id: trials.id }).from(trials).where(eq(trials.job_id, run.job.id))
  const stored = new Set(rows.map(({ id }) => id))
  const { trialIds, apartFrom } = run.content
  const shared = trialIds.filter((id) => stored.has(idOf(id)))
  if (shared.length === stored.size) return { run, isLeftOut: false }
  if (shared.length === trialIds.length) return { run, isLeftOut: true }
  warn(`${run.job.name}: it starts like Job ${run.job.id} and then differs, so it is a Job of its own.`)
  return identifyRun(store, apartFrom(new Set(shared)), warn)
}
