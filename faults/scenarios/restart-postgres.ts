import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { sql } from 'drizzle-orm'
import { Launcher } from '@/lib/queue/launch/launcher'
import { createQueue } from '@/lib/queue/queue'
import { loadTrialStates } from '@/lib/store/jobs/get-job'
import { Clients } from '../support/clients'
import type { Command } from '../support/command'
import { Import } from '../support/imports'
import { Run } from '../support/runs'
import type { Scenario, Site } from '../support/site'
import { until } from '../support/until'

interface Restart {
  mode: 'fast' | 'immediate'
  awayMs: number
}

const BRIEF: Restart[] = [
  { mode: 'fast', awayMs: 500 },
  { mode: 'immediate', awayMs: 500 },
]
/** Longer than a worker may be silent, and than it keeps trying a write. */
const LONG: Restart = { mode: 'immediate', awayMs: 25_000 }

async function pgCtl(...args: string[]): Promise<void> {
  await promisify(execFile)('bash', ['-c', `${process.env.TRIALBOOK_TEST_PG_CTL} "$@"`, 'pg_ctl', ...args])
}

const startPostgres = (): Promise<void> => pgCtl('start', '--options', '-c fsync=on')

/** Notes each Trial's Task, by which a worker's log is read. */
async function enqueue(site: Site, run: Run, tasks: Map<string, string>): Promise<void> {
  const store = await site.store()
  const queue = createQueue(store)
  const launcher = new Launcher(site.settings, queue, site.inputs)
  const id = await launcher.start(store, { file: run.file }).finally(() => queue.close())
  for (const trial of await loadTrialStates(store, id)) tasks.set(trial.id, trial.task)
}

function startWorker(site: Site, tasks: Map<string, string>): Command {
  return site.start(['worker', '--evals', site.inputs, '--concurrency', '2'], (line) => {
    if (!line.includes('"Execution ended"')) return
    const { trial_id, error_code } = JSON.parse(line) as { trial_id: string; error_code: string | null }
    if (error_code === null) site.ledger.noteTrial(tasks.get(trial_id)!)
  })
}

async function assertTellsOfOutage(site: Site, url: string): Promise<void> {
  for (const path of ['/api/v1/health', '/api/v1/jobs', '/api/ui/jobs']) {
    const reply = await fetch(url + path)
    assert.deepEqual([reply.status, await reply.json()], [503, { detail: 'The database does not answer.' }])
  }
  await (await fetch(`${url}/jobs`)).text()
  await site.start(['job', 'list']).refuses(/Cannot use the PostgreSQL/)
}

/** The server and the workers are never restarted. */
export const restartPostgres: Scenario = {
  needs: 'postgres',
  async run(site) {
    await pgCtl('stop').then(startPostgres)
    site.onClose(() => pgCtl('status').catch(startPostgres))
    assert.equal((await (await site.store()).db.execute(sql`show fsync`))[0]?.fsync, 'on')
    const restarts = site.form.short ? BRIEF : [...BRIEF, LONG, ...BRIEF]
    const { url } = await site.serve('--evals', site.inputs, '--no-worker')
    const runs: Run[] = []
    const tasks = new Map<string, string>()
    const workers = [startWorker(site, tasks), startWorker(site, tasks)]
    const clients = new Clients(site)
    const hits = { imports: 0, queued: 0 }

    for (const { mode, awayMs } of restarts) {
      const log = new Import(site)
      const run = new Run(site, { trials: 24, latencyMs: 50 })
      runs.push(run)
      await site.model.holdFor(enqueue(site, run, tasks))
      await run.untilFinished(workers[0]!, site.draw(1, 8))
      clients.start(url)
      const importing = log.start()
      await site.model.holdFor(clients.untilAcknowledged(1).then(() => log.untilUnderWay(importing)))
      await site.jitter(40)
      await pgCtl('stop', '--mode', mode)
      if (run.finished < run.job.cases.length) hits.queued += 1
      await Promise.all([assertTellsOfOutage(site, url), sleep(awayMs)])
      if (await log.wasCutShort(importing, /database does not answer/)) hits.imports += 1
      await clients.stop()
      await startPostgres()
      await site.isInterrupted(log.job)
      await site.audit()
      await log.complete()
    }

    clients.start(url)
    await clients.complete()
    for (const { job } of runs) {
      await until(`${job.name} ends`, async () => (await site.findJob(job))?.status !== 'running', 500)
      site.ledger.noteJob(job)
    }
    for (const worker of workers) assert.equal(await worker.stop('SIGTERM'), 0, worker.describe())
    const outcome = `Of ${restarts.length} restarts, ${hits.queued} hit a queued Job and ${hits.imports} an import.`
    assert(Math.min(hits.queued, hits.imports) >= restarts.length / 2, outcome)
    return outcome
  },
}
