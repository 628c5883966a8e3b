import { setTimeout as sleep } from 'node:timers/promises'
import { FIRST_PROJECT } from '@/lib/domain/team/access'
import type { JobSummary } from '@/lib/page-api/answers'
import { addressOfRead, type Read, read } from '@/lib/page-api/read'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import { openStore } from '@/lib/store/store'
import { formatCount } from '@/lib/values/format'
import { startCliServer } from '@/test/cli'
import { createTeam } from '@/test/team'
import type { Bench } from '../support/bench'
import { cpuSecondsOf, databaseCpuSeconds } from '../support/cpu-seconds'
import type { Figure } from '../support/figure'
import { recordTrials } from '../support/live-recording'
import { jobIdOf, stepsOf, USUAL_JOB } from '../support/made-job'
import { fetchText } from '../support/measure'

const POLL_MS = 1_000
const POLLS_PER_COUNT = 3
const BATCH = { trials: 3, everyMs: 300 }

interface Viewing {
  site: string
  jobId: string
  headers: Record<string, string>
}

/**
 * Asks as the Job page does: for the summary each second, for the rest when that has changed, and now and then for
 * the top bar's count of reviews. Gives the number of updates after the first answer.
 */
async function view({ site, jobId, headers }: Viewing, until: number, firstPoll: number): Promise<number> {
  const ask = (asked: Read): Promise<string> => fetchText(site + addressOfRead(asked, FIRST_PROJECT), headers)
  const ofJob = { job_id: jobId }
  let [revision, updates] = [-1, 0]
  for (let poll = firstPoll; Date.now() < until; poll += 1) {
    const job = JSON.parse(await ask(read('job', ofJob))) as JobSummary
    const pause = sleep(POLL_MS)
    if (revision !== -1 && job.revision !== revision) {
      await Promise.all([ask(read('jobOverview', ofJob)), ask(read('jobTab', { ...ofJob, tab: 'tasks' }))])
      updates += 1
    }
    revision = job.revision
    if (poll % POLLS_PER_COUNT === 0) await ask(read('awaitingCount', {}))
    await pause
  }
  return updates
}

interface Conditions {
  trials: number
  signIn: boolean
}

async function* watchJob(bench: Bench, { trials, signIn }: Conditions): AsyncGenerator<Figure> {
  const shape = { ...USUAL_JOB, name: 'live', trials }
  const settings = bench.emptyHome()
  const store = await openStore(settings)
  const headers = signIn ? Object.fromEntries((await createTeam(store)).owner.headers) : {}
  const server = await startCliServer(settings, 'serve')
  const viewing = { site: server.url, jobId: jobIdOf(shape), headers }
  const recorder = createStoreRecorder(store, viewing.jobId)
  const steps = stepsOf(shape)

  async function watch(viewers: number, ms: number): Promise<Figure[]> {
    const cpu = (): [number, number] => [cpuSecondsOf(server.pid), databaseCpuSeconds(settings)]
    const [start, before] = [Date.now(), cpu()]
    const record = async (): Promise<void> => {
      while (Date.now() < start + ms)
        await Promise.all([recordTrials(recorder, steps, BATCH.trials), sleep(BATCH.everyMs)])
    }
    const views = Array.from({ length: viewers }, async (_, index) => {
      await sleep((POLL_MS * index) / viewers)
      return view(viewing, start + ms, index)
    })
    const [updates] = await Promise.all([Promise.all(views), record()])
    const [seconds, after] = [(Date.now() - start) / 1000, cpu()]
    const [inServer, inDatabase] = [(after[0] - before[0]) / seconds, (after[1] - before[1]) / seconds]
    const label = `CPU with ${viewers} ${signIn ? 'signed in and ' : ''}viewing a live Job of ${formatCount(trials)} Trials`
    const cost = [
      { label, value: inServer + inDatabase, unit: 'cores', target: { atMost: 1 } },
      { label: "  of which the database's", value: inDatabase, unit: 'cores' },
    ]
    if (viewers === 0) return cost
    // Viewers who are kept waiting ask less often, which must not pass for cheapness.
    return [...cost, { label: '  fewest updates', value: Math.min(...updates) / seconds, unit: 'a second' }]
  }

  try {
    await recordTrials(recorder, steps, trials / 2)
    // Loads the routes' code, and lets it be optimised.
    await watch(20, bench.quick ? 3_000 : 6_000)
    const audiences = bench.quick ? [1, 20] : [0, 1, 20]
    for (const viewers of audiences) yield* await watch(viewers, bench.quick ? 6_000 : 12_000)
  } finally {
    await server.stop()
    await store.close()
  }
}

/** A small Job is counted anew each second, and a large one less often. */
export async function* liveViewers(bench: Bench): AsyncGenerator<Figure> {
  yield* watchJob(bench, { trials: 2_000, signIn: false })
  if (bench.quick) return
  for (const signIn of [false, true]) yield* watchJob(bench, { trials: USUAL_JOB.trials, signIn })
}
