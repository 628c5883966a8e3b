import { setTimeout as sleep } from 'node:timers/promises'
import { VERSION_HEADER } from '@/app/_lib/version-header'
import type { Recorder, Step } from '@/lib/domain/recorder'
import type { JobSummary } from '@/lib/store/jobs/get-job'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import { openStore } from '@/lib/store/store'
import { startCliServer } from '@/test/cli'
import type { Bench } from '../support/bench'
import { cpuSecondsOf, databaseCpuSeconds } from '../support/cpu-seconds'
import type { Figure } from '../support/figure'
import { jobIdOf, stepsOf, USUAL_JOB } from '../support/made-job'
import { fetchText } from '../support/measure'

const POLL_MS = 1_000
const BATCH = { trials: 5, everyMs: 300 }

async function recordTrials(recorder: Recorder, steps: Iterator<Step>, count: number): Promise<void> {
  for (let finished = 0; finished < count;) {
    const step: Step = steps.next().value
    await recorder.record(step)
    if (step.type === 'finish_execution') finished += 1
  }
  await recorder.record({ type: 'heartbeat', run: 0, at: new Date().toISOString(), runner: null })
  await recorder.flush()
}

/** Asks as the Job page does: for the summary each second, and for the rest when that has changed. Gives the updates. */
async function view(jobUrl: string, until: number): Promise<number> {
  let [revision, updates] = [-1, 0]
  while (Date.now() < until) {
    const job = JSON.parse(await fetchText(jobUrl)) as JobSummary
    const pause = sleep(POLL_MS)
    if (job.revision !== revision) {
      const headers = { [VERSION_HEADER]: `${job.revision}` }
      await Promise.all(['overview', 'tab'].map((part) => fetchText(`${jobUrl}/${part}`, headers)))
      revision = job.revision
      updates += 1
    }
    await pause
  }
  return updates
}

export async function* liveViewers(bench: Bench): AsyncGenerator<Figure> {
  const shape = { ...USUAL_JOB, name: 'live', trials: bench.quick ? 4_000 : USUAL_JOB.trials }
  const settings = bench.emptyHome()
  const store = await openStore(settings)
  const server = await startCliServer(settings, 'serve')
  const recorder = createStoreRecorder(store, jobIdOf(shape))
  const steps = stepsOf(shape)

  async function watch(viewers: number, ms: number): Promise<Figure[]> {
    const cpu = (): [number, number] => [cpuSecondsOf(server.pid), databaseCpuSeconds(settings)]
    const [start, before] = [Date.now(), cpu()]
    const record = async (): Promise<void> => {
      while (Date.now() < start + ms)
        await Promise.all([recordTrials(recorder, steps, BATCH.trials), sleep(BATCH.everyMs)])
    }
    const viewing = Array.from({ length: viewers }, async (_, index) => {
      await sleep((POLL_MS * index) / viewers)
      return view(`${server.url}/api/ui/jobs/${jobIdOf(shape)}`, start + ms)
    })
    const [updates] = await Promise.all([Promise.all(viewing), record()])
    const [seconds, after] = [(Date.now() - start) / 1000, cpu()]
    const who = `${viewers} viewing a live Job of ${shape.trials.toLocaleString('en-US')} Trials`
    return [
      { label: `${who}: the server's CPU`, value: (after[0] - before[0]) / seconds, unit: 'cores' },
      { label: `${who}: the database's CPU`, value: (after[1] - before[1]) / seconds, unit: 'cores' },
      // Viewers who are kept waiting ask less often, which must not pass for cheapness.
      { label: `${who}: fewest updates`, value: Math.min(...updates) / seconds, unit: 'a second' },
    ]
  }

  try {
    await recordTrials(recorder, steps, shape.trials / 2)
    // Loads the routes' code.
    await watch(10, 3_000)
    for (const viewers of [1, 100]) yield* await watch(viewers, bench.quick ? 8_000 : 20_000)
  } finally {
    await server.stop()
    await store.close()
  }
}
