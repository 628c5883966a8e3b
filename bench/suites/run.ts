import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import type { JobReport } from '@/lib/results/schemas/job'
import { packagePath } from '@/lib/system/package-root'
import { formatCount } from '@/lib/values/format'
import type { Bench } from '../support/bench'
import type { Figure } from '../support/figure'
import { type Measured, measureProgram, runSupportFile } from '../support/run/measure-program'
import { withMockModel } from '../support/run/with-mock-model'

const TRIALS = 10_000
const CONCURRENCY = 10

async function measureCalls(bench: Bench, args: string[], calls: number, more = {}): Promise<Measured> {
  const { home } = bench.emptyHome()
  return withMockModel({ calls, concurrency: CONCURRENCY }, (env) =>
    measureProgram(args, { home, env: { ...env, ...more } }),
  ).finally(() => rmSync(home, { recursive: true }))
}

function writeTasks(bench: Bench, count: number): string {
  const file = join(bench.emptyHome().home, 'tasks.jsonl')
  execFileSync(process.execPath, [runSupportFile('write-tasks.mjs'), `${count}`, file])
  return file
}

/** Each Trial has a Task of its own, which takes more memory than attempts at a few Tasks would. */
async function measureRun(bench: Bench, trials: number, taskFile = ''): Promise<Measured> {
  const args = [packagePath('bin', 'trialbook.js'), 'run', runSupportFile('echo.eval.mjs'), '--json']
  const measured = await measureCalls(bench, args, trials, { BENCH_TASK_FILE: taskFile })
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
  yield { label: 'Peak memory of both', value: usual.megabytes, unit: 'MB', target: { atMost: 375 } }
  if (bench.quick) return

  const large = await measureRun(bench, TRIALS * 10, writeTasks(bench, TRIALS * 10))
  const ofLarge = `  at ${formatCount(TRIALS * 10)} Trials, with the Tasks in a JSON Lines file`
  yield { label: ofLarge, value: large.megabytes, unit: 'MB', target: { atMost: 1_500 } }
}

/** The same Harness twice: its calls go to a model's path, and then to one that is not recorded. */
export async function* recording(bench: Bench): AsyncGenerator<Figure> {
  const args = [packagePath('bin', 'trialbook.js'), 'run', runSupportFile('own-client.eval.mjs'), '--json']
  const recorded = await measureCalls(bench, args, TRIALS, { BENCH_PATH: '/chat/completions' })
  const unrecorded = await measureCalls(bench, args, TRIALS, { BENCH_PATH: '/echo' })
  const { trials } = JSON.parse(recorded.stdout) as JobReport
  const calls = trials.reduce((sum, { usage }) => sum + usage.agent.calls, 0)
  if (calls !== TRIALS) throw new Error(`${calls} of ${TRIALS} calls were recorded.`)
  const label = "CPU that recording adds to a short call of a Harness's own client, in both processes"
  yield {
    label,
    value: (cpuMsOf(recorded) - cpuMsOf(unrecorded)) / TRIALS,
    unit: 'ms',
    target: { atMost: 1 },
  }
}
