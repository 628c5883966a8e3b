import { once } from 'node:events'
import { expect } from '@playwright/test'
import { sql } from 'drizzle-orm'
import { declines, workers } from '@/db/schema'
import { Launcher } from '@/lib/queue/launch/launcher'
import { createQueue } from '@/lib/queue/queue'
import { getJobReport } from '@/lib/store/jobs/get-job'
import { findJob } from '@/lib/store/jobs/job-row'
import type { Store } from '@/lib/store/store'
import type { Settings } from '@/lib/system/settings'
import { startCli } from '@/test/cli'
import { EVAL_FILE } from './projects'

/** Only on paper, so that the list of workers names the Job and yet nothing writes. */
async function addDecliningWorker({ db }: Store, job_id: string) {
  const id = 'on paper'
  const times = { started_at: sql`now()`, heartbeat_at: sql`now() + interval '1 hour'` }
  await db
    .insert(workers)
    .values({ id, host: id, pid: 1, concurrency: 1, draining: false, ...times })
    .onConflictDoNothing()
  await db.insert(declines).values({ job_id, worker_id: id, reason: 'It lacks the eval.' })
}

/** Gives each project a Job that was played and one that stays queued. No worker is left running. */
export async function launchJobs(
  settings: Settings,
  evals: string,
  projects: { store: Store; marker: string }[],
) {
  const queue = createQueue(projects[0]!.store)
  const launcher = new Launcher(settings, queue, evals)
  const startEach = (name: string) =>
    Promise.all(
      projects.map(({ store, marker }) =>
        launcher.start(store, { file: EVAL_FILE, name: `${marker}-hidden-${name}` }),
      ),
    )

  const played = await startEach('played')
  const worker = startCli(settings, ['worker', '--evals', evals])
  const ended = once(worker, 'exit')
  try {
    for (const [index, { store }] of projects.entries())
      await expect.poll(async () => (await findJob(store, played[index]!)).ending).toBe('completed')
  } finally {
    worker.kill()
    await ended
  }
  const queued = await startEach('queued')
  launcher.close()
  await queue.close()

  return Promise.all(
    projects.map(async ({ store }, index) => {
      await addDecliningWorker(store, queued[index]!)
      const { id, trials } = await getJobReport(store, played[index]!)
      return { played: id, trial: trials[0]!.id, queued: queued[index]! }
    }),
  )
}

export type Launched = Awaited<ReturnType<typeof launchJobs>>[number]
