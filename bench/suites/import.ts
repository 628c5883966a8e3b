import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { layoutOf } from '@/db/embedded/layout'
import { records } from '@/db/schema'
import { recordAll } from '@/lib/domain/recorder'
import { createFolderRecorder } from '@/lib/formats/job-folder/writer'
import { openStore } from '@/lib/store/store'
import { packagePath } from '@/lib/system/package-root'
import type { Settings } from '@/lib/system/settings'
import { formatCount } from '@/lib/values/format'
import type { Bench } from '../support/bench'
import { databaseCpuSeconds } from '../support/cpu-seconds'
import type { Figure } from '../support/figure'
import { composeInspectLog } from '../support/made-inspect-log'
import { stepsOf } from '../support/made-job'
import { measureProgram } from '../support/run/measure-program'

/** Records in each Trial. Much of the cost is for each Trial, whatever its length. */
const SHORT = 10
const LONG = 100

interface Source {
  name: string
  /** Gives the path to import. */
  write(folder: string, trials: number, length: number): Promise<string>
}

const INSPECT_LOG: Source = {
  name: 'an Inspect log',
  async write(folder, trials, length) {
    const file = join(folder, 'composed.eval')
    writeFileSync(file, composeInspectLog(trials, { calls: length }))
    return file
  },
}

const JOB_FOLDER: Source = {
  name: 'a Job folder',
  async write(folder, trials, length) {
    const path = join(folder, 'exported')
    await recordAll(createFolderRecorder(path), stepsOf({ name: 'folder', trials, records: length }))
    return path
  },
}

function databasePeakMegabytes({ home }: Settings): number {
  const pid = Number(readFileSync(layoutOf(home).pid, 'utf8'))
  return (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) * 1024) / 1e6
}

/** The whole command, with the embedded database already running. */
async function* measureImport(
  bench: Bench,
  source: Source,
  count: number,
  length: number,
): AsyncGenerator<Figure> {
  const settings = bench.emptyHome()
  const path = await source.write(settings.home, count / length, length)
  const store = await openStore(settings)
  try {
    const cpuBefore = databaseCpuSeconds(settings)
    const args = [packagePath('bin', 'trialbook.js'), 'import', path]
    const used = await measureProgram(args, { home: settings.home, env: { DATABASE_URL: '' } })
    const databaseMs = 1000 * (databaseCpuSeconds(settings) - cpuBefore)
    const stored = await store.db.$count(records)
    if (stored !== count) throw new Error(`${stored} of ${count} records were stored.`)
    const label = `Import of ${source.name}, ${formatCount(count / length)} Trials of ${length} records`
    yield { label, value: count / used.seconds, unit: 'records/s', target: { atLeast: 5_000 } }
    yield { label: "  the command's CPU for each", value: (used.userMs + used.systemMs) / count, unit: 'ms' }
    yield { label: "  the database's CPU for each", value: databaseMs / count, unit: 'ms' }
    yield { label: "  the command's peak memory", value: used.megabytes, unit: 'MB' }
    yield { label: "  the database's peak memory", value: databasePeakMegabytes(settings), unit: 'MB' }
  } finally {
    await store.close()
  }
}

export async function* imports(bench: Bench): AsyncGenerator<Figure> {
  for (const source of [INSPECT_LOG, JOB_FOLDER])
    for (const length of bench.quick ? [SHORT] : [SHORT, LONG])
      yield* measureImport(bench, source, bench.quick ? 20_000 : 50_000, length)
}

export async function* largeImport(bench: Bench): AsyncGenerator<Figure> {
  yield* measureImport(bench, INSPECT_LOG, 500_000, SHORT)
}
