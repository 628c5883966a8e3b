import { type JobEdit, parseJobEdit } from '@/lib/domain/job/edit'
import { lockJob } from '../recorder/locked-job'
import type { Store } from '../store'
import { findEvaluation } from './job-row'
import { changeJob } from './search-columns'

/** Renames, tags, archives or unarchives a Job. Its plan, and so its folder, stays as it was. */
export async function editJob(store: Store, idOrPrefix: string, edit: JobEdit): Promise<void> {
  const data = parseJobEdit(edit)
  const { id } = await findEvaluation(store, idOrPrefix)
  if (Object.values(data).some((value) => value !== undefined))
    await store.db.transaction((db) => changeJob({ ...store, db }, id, data))
}

export interface TaggedJob {
  id: string
  tags: string[]
}

/** Changes only the tags that it names, so it keeps those that someone else has just added. */
export async function tagJob(
  store: Store,
  idOrPrefix: string,
  added: string[],
  removed: string[] = [],
): Promise<TaggedJob> {
  const { id } = await findEvaluation(store, idOrPrefix)
  return store.db.transaction(async (db) => {
    const locked = { ...store, db }
    await lockJob(db, store.projectId, id)
    const kept = (await findEvaluation(locked, id)).tags.filter((tag) => !removed.includes(tag))
    await editJob(locked, id, { tags: [...new Set([...kept, ...added])] })
    return { id, tags: (await findEvaluation(locked, id)).tags }
  })
}
