import { and, desc, eq, sql } from 'drizzle-orm'
import { jobs } from '@/db/schema'
import { labelJob } from '@/lib/results/job-label'
import { IS_NO_SCAN } from '../jobs/job-row'
import type { Page } from '../page'
import type { Store } from '../store'

const MAX_CHOICES = 30

interface JobChoice {
  id: string
  label: string
  created_at: string
  agents: string[]
}

/** The newest Jobs with the text in their name or id, in any letter case. Archived ones are left out. */
export async function listJobChoices({ db, projectId }: Store, search: string): Promise<Page<JobChoice>> {
  const text = sql.param(search.trim(), jobs.name)
  const condition = and(
    eq(jobs.project_id, projectId),
    IS_NO_SCAN,
    eq(jobs.archived, false),
    sql`(strpos(lower(${jobs.name}), lower(${text})) > 0 or starts_with(${jobs.id}, lower(${text})))`,
  )
  const rows = await db
    .select({ id: jobs.id, name: jobs.name, created_at: jobs.created_at, tags: jobs.tags, plan: jobs.plan })
    .from(jobs)
    .where(condition)
    .orderBy(desc(jobs.created_at), desc(jobs.id))
    .limit(MAX_CHOICES)
  return {
    items: rows.map((job) => ({
      id: job.id,
      label: labelJob(job, rows),
      created_at: job.created_at,
      agents: job.plan.agents.map(({ name }) => name),
    })),
    total: await db.$count(jobs, condition),
  }
}
