import { count, desc, inArray, sql } from 'drizzle-orm'
import { tasks } from '@/db/schema'
import { compareNames } from '@/lib/results/compare/shared-tasks'
import type { JobToCompare } from '@/lib/results/compare/side'
import { MAX_CHOICES } from '@/lib/results/trial-kinds'
import type { Slices } from '@/lib/results/schemas/comparison'
import type { Store } from '../store'

export async function listSlices({ db }: Store, jobs: readonly JobToCompare[]): Promise<Slices> {
  const ids = jobs.map(({ id }) => id)
  const tag = sql<string>`tag`
  const commonest = await db
    .select({ tag })
    .from(tasks)
    .innerJoin(sql`unnest(${tasks.tags}) as tag`, sql`true`)
    .where(inArray(tasks.job_id, ids))
    .groupBy(tag)
    .orderBy(desc(count()), tag)
    .limit(MAX_CHOICES)
  const verifiers = new Set(jobs.flatMap(({ plan }) => plan.verifiers.map(({ name }) => name)))
  return {
    tags: commonest.map((row) => row.tag).sort(compareNames),
    verifiers: [...verifiers].slice(0, MAX_CHOICES).sort(compareNames),
  }
}
