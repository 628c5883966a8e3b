import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { sql } from 'drizzle-orm'
import { Launcher } from '@/lib/queue/launch/launcher'
import { createQueue } from '@/lib/queue/queue'
import { getJobReport } from '@/lib/store/jobs/get-job'
import { findJob } from '@/lib/store/jobs/job-row'
import { listWorkers } from '@/lib/store/queue/workers'
import { openStore, type Store } from '@/lib/store/store'
import type { Settings } from '@/lib/system/settings'
import { countOf } from '@/lib/values/format'
import { startCli } from '@/test/cli'
import type { Bench } from '../support/bench'
import { cpuSecondsOf } from '../support/cpu-seconds'
import type { Figure } from '../support/figure'
import { fetchText } from '../support/measure'
import { runSupportFile } from '../support/run/measure-program'
import { withMockModel } from '../support/run/with-mock-model'

const EVAL_FILE = 'echo.eval.mjs'
const MODEL_MS = 200
/** Of each worker, as by default. */
const SLOTS = 8
/** Trials for each slot. With few, the workers' compiling of their code would be measured. */
const TURNS = 150
const POLL_MS = 20
const PATIENCE_MS = 300_000

/** What has been done and used so far. CPU is in seconds, by process. */
interface Sample {
  ms: number
  calls: number
  workers: Map<number, number>
  postgres: Map<number, number>
}

async function until(what: string, holds: () => Promise<boolean>): Promise<void> {
  for (const start = Date.now(); !(await holds()); await sleep(POLL_MS))
    if (Date.now() - start > PATIENCE_MS) throw new Error(`It took too long until ${what}.`)
}

function withChildren(pid: number): number[] {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean)
  return [pid, ...children.map(Number)]
}

async function sampleAt(store: Store, endpoint: string, wanted: number): Promise<Sample> {
  let calls = 0
  await until(
    `the model had ${wanted} calls`,
    async () => (calls = Number(await fetchText(endpoint))) >= wanted,
  )
  const ms = performance.now()
  const cpuOf = (pids: number[]): Map<number, number> => new Map(pids.map((pid) => [pid, cpuSecondsOf(pid)]))
  const workers = cpuOf((await listWorkers(store)).flatMap(({ pid }) => withChildren(pid)))
  // A vacuum's process may be gone before it can be read.
  const sessions = await store.db.execute<{ pid: number }>(
    sql`select pid from pg_stat_activity where backend_type <> 'autovacuum worker'`,
  )
  return { ms, calls, workers, postgres: cpuOf(sessions.map(({ pid }) => pid)) }
}

function cpuMsBetween(first: Map<number, number>, last: Map<number, number>): number {
  return [...last].reduce((sum, [pid, seconds]) => sum + (seconds - (first.get(pid) ?? 0)) * 1000, 0)
}

function queueJob(store: Store): Promise<string> {
  const queue = createQueue(store)
  const launcher = new Launcher(store, queue, dirname(runSupportFile(EVAL_FILE)))
  return launcher.start(store, { file: EVAL_FILE }).finally(queue.close)
}

/** Leaves out the start, while the workers load the eval, and the end, while they run out of Trials. */
async function watchJob(
  store: Store,
  endpoint: string,
  count: number,
  trials: number,
): Promise<[Sample, Sample]> {
  await until('the workers were up', async () => (await listWorkers(store)).length === count)
  const id = await queueJob(store)
  await until('all played', async () => (await listWorkers(store)).every(({ busy }) => busy > 0))
  const first = await sampleAt(store, endpoint, trials / 5)
  const last = await sampleAt(store, endpoint, trials - count * SLOTS)
  if (last.calls - first.calls < trials / 3)
    throw new Error('The workers began too far apart to be measured.')
  await until('the Job ended', async () => (await findJob(store, id)).ending !== null)
  const passed = (await getJobReport(store, id)).agents[0]?.verdicts.passed
  if (passed !== trials) throw new Error(`${passed} of ${trials} Trials passed.`)
  return [first, last]
}

async function measureWorkers(settings: Settings, count: number): Promise<[Sample, Sample]> {
  const trials = count * SLOTS * TURNS
  return withMockModel({ calls: trials, concurrency: count * SLOTS, delayMs: MODEL_MS }, async (env) => {
    // The eval is loaded by children of this process too.
    Object.assign(process.env, env)
    const store = await openStore(settings)
    const args = ['worker', '--evals', dirname(runSupportFile(EVAL_FILE)), '--concurrency', `${SLOTS}`]
    const started = Array.from({ length: count }, () => startCli(settings, args))
    const exits = started.map((worker) => once(worker, 'exit'))
    for (const { stdout, stderr } of started) for (const output of [stdout, stderr]) output?.resume()
    try {
      return await watchJob(store, env.BENCH_ENDPOINT!, count, trials)
    } finally {
      for (const worker of started) worker.kill()
      await Promise.all([...exits, store.close()])
    }
  })
}

export async function* workers(bench: Bench): AsyncGenerator<Figure> {
  const settings = await bench.emptyPostgres()
  let rateOfOne: number | undefined
  for (const count of [1, 2, 4]) {
    const [first, last] = await measureWorkers(settings, count)
    const [trials, ms] = [last.calls - first.calls, last.ms - first.ms]
    const rate = (trials / ms) * 1000
    const own = cpuMsBetween(first.workers, last.workers)
    const postgres = cpuMsBetween(first.postgres, last.postgres)
    rateOfOne ??= rate
    const label = `Trials by ${countOf(count, 'worker')} of ${SLOTS} slots, with a ${MODEL_MS} ms model`
    yield { label, value: rate, unit: 'a second' }
    if (count > 1)
      yield {
        label: '  of linear',
        value: (rate / rateOfOne / count) * 100,
        unit: '%',
        target: { atLeast: 90 },
      }
    yield {
      label: '  of the ideal, where no slot is ever idle',
      value: ((trials * MODEL_MS) / (ms * count * SLOTS)) * 100,
      unit: '%',
    }
    yield {
      label: "  CPU for each, in the workers and their evals' processes",
      value: own / trials,
      unit: 'ms',
    }
    yield { label: '  CPU for each, in PostgreSQL', value: postgres / trials, unit: 'ms' }
    yield {
      label: `  cores that these kept busy, of ${availableParallelism()}`,
      value: (own + postgres) / ms,
      unit: 'cores',
    }
  }
}
