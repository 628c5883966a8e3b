import { eq } from 'drizzle-orm'
import { tasks, trials } from '@/db/schema'
import { scoreByTag, type TagScore } from '@/lib/results/tag-scores'
import type { Choice } from '@/lib/results/trial-kinds'
import type { Store } from '../store'
import { cachedForJob } from './job-cache'
import { findJob, type JobRow } from './job-row'
import { countTaskTags } from './list-task-rows'

const MAX_SCORED_TAGS = 24

/** The commonest tags that set some of a Job's Tasks apart from the rest, and how many such tags there are. */
export async function listScoredTags(
  store: Store,
  job: JobRow,
): Promise<{ items: Choice[]; is_all: boolean }> {
  const tags = await countTaskTags(store, job)
  if (tags.length === 0) return { items: [], is_all: true }
  const all = await store.db.$count(tasks, eq(tasks.job_id, job.id))
  const telling = tags.filter(({ count }) => count < all)
  // A tag of one Task is that Task's score, which its row has. Imports make such tags of ids.
  const grouping = telling.some(({ count }) => count > 1) ? telling : []
  const items = grouping.slice(0, MAX_SCORED_TAGS)
  return {
    items: items.toSorted((a, b) => a.value.localeCompare(b.value, 'en', { numeric: true })),
    is_all: items.length === grouping.length,
  }
}

export async function getTagScores(store: Store, jobId: string): Promise<TagScore[]> {
  const job = await findJob(store, jobId)
  const { db } = store
  async function make(): Promise<TagScore[]> {
    const { items } = await listScoredTags(store, job)
    const { agent, task, outcome, score } = trials
    return scoreByTag(
      await db.select({ name: tasks.name, tags: tasks.tags }).from(tasks).where(eq(tasks.job_id, job.id)),
      await db.select({ agent, task, outcome, score }).from(trials).where(eq(trials.job_id, job.id)),
      items.map(({ value }) => value),
    )
  }
  return cachedForJob(store, job, { name: 'tag scores', make })
}
