import { fork } from 'node:child_process'
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { formatCount } from '@/lib/domain/format'
import type { JobReport } from '@/lib/results/report'
import { packagePath } from '@/lib/system/package-root'
import type { Bench } from '../support/bench'
import type { Figure } from '../support/figure'
import { fetchText } from '../support/measure'
import { type Measured, measureProgram, runSupportFile } from '../support/run/measure-program'

const TRIALS = 10_000
const CONCURRENCY = 10

async function measureCalls(bench: Bench, args: string[], calls: number): Promise<Measured> {
  const { home } = bench.emptyHome()
  const mock = fork(runSupportFile('mock-model.mjs'))
  try {
    const [endpoint] = (await once(mock, 'message')) as [string]
    const env = { BENCH_ENDPOINT: endpoint, BENCH_CALLS: `${calls}`, BENCH_CONCURRENCY: `${CONCURRENCY}` }
    const measured = await measureProgram(args, { home, env })
    const made = Number(await fetchText(endpoint))
    if (made !== calls) throw new Error(`The model had ${made} calls, not ${calls}.`)
    return measured
  } finally {
    mock.kill()
    rmSync(home, { recursive: true })
  }
}

/** Each Trial has a Task of its own, which takes more memory than attempts at a few Tasks would. */
async function measureRun(bench: Bench, trials: number): Promise<Measured> {
  const args = [packagePath('bin', 'trialbook.js'), 'run', runSupportFile('echo.eval.mjs'), '--json']
  const measured = await measureCalls(bench, args, trials)
  const report = JSON.parse(measured.stdout) as JobReport
  const passed = report.trials.filter(({ verdict }) => verdict === 'passed').length
  if (passed !== trials) throw new Error(`${passed} of ${trials} Trials passed.`)
  if (measured.processes !== 2) throw new Error(`${measured.processes} processes were measured, not 2.`)
  return measured
}

function cpuMsOf({ userMs, systemMs }: Measured): number {
  return userMs + systemMs
}

export async function* run(bench: Bench): AsyncGenerator<Figure> {
  const bare = await measureCalls(bench, [runSupportFile('fetch-loop.mjs')], TRIALS)
  const usual = await measureRun(bench, TRIALS)
  const label = `CPU for each of ${formatCount(TRIALS)} one-call Trials, the CLI and its child`
  yield { label, value: cpuMsOf(usual) / TRIALS, unit: 'ms', target: { atMost: 3 } }
  yield { label: '  of which in the kernel', value: usual.systemMs / TRIALS, unit: 'ms' }
  yield { label: '  against a bare fetch loop', value: cpuMsOf(usual) / cpuMsOf(bare), unit: 'times' }
  yield { label: `Trials at concurrency ${CONCURRENCY}`, value: TRIALS / usual.seconds, unit: 'a second' }
  yield { label: '  time against a bare fetch loop', value: usual.seconds / bare.seconds, unit: 'times' }
  yield { label: 'Peak memory of both', value: usual.megabytes, unit: 'MB', target: { atMost: 250 } }
  if (bench.quick) return

  const { megabytes } = await measureRun(bench, TRIALS * 10)
  yield { label: `Peak memory at ${formatCount(TRIALS * 10)} Trials`, value: megabytes, unit: 'MB' }
  const growth = megabytes / usual.megabytes
  yield { label: '  against a tenth of them', value: growth, unit: 'times', target: { atMost: 1.2 } }
}
