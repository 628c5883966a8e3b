import { inArray } from 'drizzle-orm'
import { jobs } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { type IdMap, mapPlanIds, mapStepIds } from '@/lib/domain/map-ids'
import type { Step } from '@/lib/domain/recorder'
import { FIRST_PROJECT } from '@/lib/domain/team/access'
import type { ImportedRun } from '@/lib/formats/import/import-format'
import { deriveId, type IdPrefix } from '@/lib/values/hash'
import type { Store } from '../store'

const SAME_IDS: IdMap = (id) => id

/**
 * An import's ids come from its content, and the database holds an id once. So only the first project takes them as
 * they are. Others derive new ones. An export may carry such derived ids, so every candidate is looked up.
 */
export async function chooseIds({ db, projectId }: Store, jobId: string): Promise<IdMap> {
  const derived = [0, 1].map(
    (choice): IdMap =>
      (id) =>
        deriveId(id.slice(0, 3) as IdPrefix, { projectId, choice, id }),
  )
  const choices = [SAME_IDS, ...derived]
  const ids = choices.map((idOf) => idOf(jobId))
  const rows = await db
    .select({ id: jobs.id, owner: jobs.project_id })
    .from(jobs)
    .where(inArray(jobs.id, ids))
  const ownerOf = (idOf: IdMap): string | undefined => rows.find(({ id }) => id === idOf(jobId))?.owner
  const chosen =
    choices.find((idOf) => ownerOf(idOf) === projectId) ??
    (projectId === FIRST_PROJECT ? choices : derived).find((idOf) => ownerOf(idOf) === undefined)
  if (!chosen) throw new TrialbookError('conflict', `Job ${jobId} cannot be given an id in this project.`)
  return chosen
}

export function withIds(run: ImportedRun, idOf: IdMap): ImportedRun {
  async function* steps(): AsyncGenerator<Step> {
    for await (const step of run.steps) yield mapStepIds(step, idOf)
  }
  return idOf === SAME_IDS ? run : { ...run, job: mapPlanIds(run.job, idOf), steps: steps() }
}
