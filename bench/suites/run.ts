import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { layoutOf } from '@/db/embedded/layout'
import type { JobReport } from '@/lib/results/schemas/job'
import { packagePath } from '@/lib/system/package-root'
import { jobsDirectory } from '@/lib/system/settings'
import { formatCount } from '@/lib/values/format'
import { killEmbeddedDatabase } from '@/test/database'
import type { Bench } from '../support/bench'
import type { Figure } from '../support/figure'
import { secondsOf } from '../support/measure'
import { megabytesIn } from '../support/megabytes'
import { runCommand } from '../support/run-command'
import { type Measured, measureProgram, runSupportFile } from '../support/run/measure-program'
import { withMockModel } from '../support/run/with-mock-model'

const TRIALS = 10_000
const STORED_TRIALS = 5_000
const CONCURRENCY = 10
const TURNS = 500

async function measureCalls(
  bench: Bench,
  args: string[],
  calls: number,
  more = {},
): Promise<Measured & { diskMegabytes: number }> {
  const { home } = bench.emptyHome()
  return withMockModel({ calls, concurrency: CONCURRENCY }, async (env) => ({
    ...(await measureProgram(args, { home, env: { ...env, ...more } })),
    diskMegabytes: megabytesIn(home),
  })).finally(async () => {
    await killEmbeddedDatabase(home)
    rmSync(home, { recursive: true })
  })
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

/** Through `job list`, which answers only once the Job is in the database. */
export async function* runAndStore(bench: Bench): AsyncGenerator<Figure> {
  const settings = bench.emptyHome()
  const { home } = settings
  await runCommand(settings, ['job', 'list'])
  const beyondFolders = (): number => megabytesIn(home) - megabytesIn(join(layoutOf(home).data, 'pg_wal'))
  const before = beyondFolders()
  const args = [packagePath('bin', 'trialbook.js'), 'run', runSupportFile('echo.eval.mjs')]
  const { seconds } = await withMockModel({ calls: STORED_TRIALS, concurrency: CONCURRENCY }, (env) =>
    measureProgram(args, { home, env }),
  )
  const wait = await secondsOf(() => runCommand(settings, ['job', 'list']))
  yield {
    label: `${formatCount(STORED_TRIALS)} one-call Trials, until they are stored`,
    value: seconds,
    unit: 's',
  }
  yield { label: 'The first command after that', value: wait, unit: 's', target: { atMost: 1 } }
  const added = beyondFolders() - before - megabytesIn(jobsDirectory(home))
  const label = "Disk for each, beyond the Job folder and the database's log"
  yield { label, value: (added * 1000) / STORED_TRIALS, unit: 'kB', target: { atMost: 10 } }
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

export async function* longEpisode(bench: Bench): AsyncGenerator<Figure> {
  const args = [packagePath('bin', 'trialbook.js'), 'run', runSupportFile('long-episode.eval.mjs'), '--json']
  const bare = await measureCalls(bench, [runSupportFile('long-loop.mjs')], TURNS)
  const native = await measureCalls(bench, args, TURNS)
  const label = `CPU for an episode of ${TURNS} turns of 5 kB, the CLI and its child`
  yield { label, value: cpuMsOf(native) / 1000, unit: 's' }
  const target = { atMost: 1.5 }
  yield {
    label: '  against a bare fetch loop',
    value: cpuMsOf(native) / cpuMsOf(bare),
    unit: 'times',
    target,
  }
  const changingPrompt = { BENCH_HARNESS: 'changing-prompt' }
  const long = await measureCalls(bench, args, TURNS, changingPrompt)
  const short = await measureCalls(bench, args, TURNS / 10, changingPrompt)
  const changing = '  with a system prompt that changes each turn'
  yield { label: changing, value: cpuMsOf(long) / cpuMsOf(bare), unit: 'times', target }
  yield { label: 'Its Job folder', value: long.diskMegabytes, unit: 'MB' }
  const growth = long.diskMegabytes / short.diskMegabytes
  yield { label: '  against a tenth of the turns', value: growth, unit: 'times', target: { atMost: 12 } }

  const proxied = await measureCalls(bench, args, TURNS, { BENCH_HARNESS: 'program' })
  const ofProxy = 'CPU that the proxy adds to that loop as a program, against the loop'
  yield { label: ofProxy, value: cpuMsOf(proxied) / cpuMsOf(bare) - 1, unit: 'times', target }
  for (const [name, { stdout }] of Object.entries({ 'the native loop': native, 'the proxy': proxied })) {
    const { latency_ms } = (JSON.parse(stdout) as JobReport).trials[0]!
    const value = latency_ms! / 1000 / bare.seconds
    yield { label: `The Agent's latency in ${name}, against the loop's time`, value, unit: 'times', target }
  }
}
