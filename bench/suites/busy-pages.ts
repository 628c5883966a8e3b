import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { eq, isNull } from 'drizzle-orm'
import { jobs, trials } from '@/db/schema'
import type { JobReport } from '@/lib/results/schemas/job'
import { openStore, type Store } from '@/lib/store/store'
import { formatCount } from '@/lib/values/format'
import { startCliServer } from '@/test/cli'
import { type Bench, recordJobs } from '../support/bench'
import type { Figure } from '../support/figure'
import { modelFreeEval } from '../support/live-recording'
import { composeInspectLog } from '../support/made-inspect-log'
import { firstTrialIdOf, jobIdOf, USUAL_JOB } from '../support/made-job'
import { fetchText, median, percentile, repeat, secondsOf } from '../support/measure'
import { runCommand } from '../support/run-command'

const BROWSED_JOB = { ...USUAL_JOB, name: 'browsed', trials: 500 }
const PAGES = ['/jobs', `/jobs/${jobIdOf(BROWSED_JOB)}`, `/trials/${firstTrialIdOf(BROWSED_JOB)}`, '/reviews']
const PAUSE_MS = 100
const MAX_RECORDING_MS = 10 * 60_000

function timePage(site: string, index: number): Promise<number> {
  return secondsOf(() => fetchText(site + PAGES[index % PAGES.length]))
}

/** Only pages that are asked for while the store has a Job under way count, so a command's start flatters nothing. */
async function* browseDuring(
  site: string,
  store: Store,
  { label, work }: { label: string; work: Promise<unknown> },
): AsyncGenerator<Figure> {
  let isOver = false
  const times: number[] = []
  async function browse(): Promise<void> {
    while (!isOver && (await store.db.$count(jobs, isNull(jobs.ending))) === 0) await sleep(PAUSE_MS)
    while (!isOver) {
      times.push(await timePage(site, times.length))
      await sleep(PAUSE_MS)
    }
  }
  const [seconds] = await Promise.all([secondsOf(() => work).finally(() => (isOver = true)), browse()])
  if (times.length < PAGES.length) throw new Error(`Only ${times.length} pages came during ${label}.`)
  yield { label: `Pages during ${label}, median of ${times.length}`, value: median(times), unit: 's' }
  yield { label: '  p95', value: percentile(times, 0.95), unit: 's', target: { atMost: 1 } }
  yield { label: '  the slowest', value: Math.max(...times), unit: 's' }
  yield { label: '  until it was all stored', value: seconds, unit: 's' }
}

/** The server records a run from its folder, and may still be at it when the command has ended. */
async function runUntilStored(store: Store, file: string, count: number): Promise<void> {
  const output = await runCommand({ home: store.home, databaseUrl: null }, ['run', file, '--json'])
  const { id } = JSON.parse(output) as JobReport
  const deadline = Date.now() + MAX_RECORDING_MS
  const isStored = async (): Promise<boolean> =>
    (await store.db.select({ ending: jobs.ending }).from(jobs).where(eq(jobs.id, id)))[0]?.ending ===
    'completed'
  while (!(await isStored()) && Date.now() < deadline) await sleep(5 * PAUSE_MS)
  const stored = await store.db.$count(trials, eq(trials.job_id, id))
  if (stored !== count || !(await isStored()))
    throw new Error(`The run of ${count} Trials was not stored whole.`)
}

/** One person goes round the Jobs list, a finished Job, a Trial and the review queue. */
export async function* busyPages(bench: Bench): AsyncGenerator<Figure> {
  const settings = bench.emptyHome()
  const [samples, played] = bench.quick ? [1_500, 2_000] : [10_000, 20_000]
  const [log, evalFile] = [join(settings.home, 'composed.eval'), join(settings.home, 'echo.eval.mjs')]
  writeFileSync(log, composeInspectLog(samples))
  writeFileSync(evalFile, modelFreeEval(played))
  const store = await openStore(settings)
  await recordJobs(settings, [BROWSED_JOB])
  const server = await startCliServer(settings, 'serve')
  try {
    // Loads the pages' code.
    for (const path of [...PAGES, ...PAGES]) await fetchText(server.url + path)
    const atRest = await repeat(3 * PAGES.length, (index) => timePage(server.url, index))
    yield {
      label: `Pages with nothing being recorded, median of ${atRest.length}`,
      value: median(atRest),
      unit: 's',
    }
    yield* browseDuring(server.url, store, {
      label: `an import of ${formatCount(samples * 10)} records`,
      work: runCommand(settings, ['import', log]),
    })
    yield* browseDuring(server.url, store, {
      label: `a run of ${formatCount(played)} Trials`,
      work: runUntilStored(store, evalFile, played),
    })
  } finally {
    await server.stop()
    await store.close()
  }
}
