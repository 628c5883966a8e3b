import { execFileSync } from 'node:child_process'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { layoutOf } from '@/db/embedded/layout'
import { records, trials } from '@/db/schema'
import { recordAll } from '@/lib/domain/recorder'
import { createFolderRecorder } from '@/lib/formats/job-folder/writer'
import { openStore } from '@/lib/store/store'
import { packagePath } from '@/lib/system/package-root'
import type { Settings } from '@/lib/system/settings'
import { formatCount } from '@/lib/values/format'
import { killEmbeddedDatabase } from '@/test/database'
import type { Bench } from '../support/bench'
import { databaseCpuSeconds } from '../support/cpu-seconds'
import type { Figure } from '../support/figure'
import { writeHarborJob } from '../support/made-harbor-job'
import { composeInspectLog } from '../support/made-inspect-log'
import { stepsOf } from '../support/made-job'
import { JSON_FORMATS, writeJsonFile } from '../support/made-json-files'
import { type Measured, measureProgram } from '../support/run/measure-program'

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

/** The blocks that it takes, as its owner would ask. */
function megabytesOnDisk(path: string): number {
  return parseInt(execFileSync('du', ['-sk', path], { encoding: 'utf8' })) * 1.024e-3
}

interface MeasuredImport extends Measured {
  databaseMs: number
  databaseMegabytes: number
  homeMegabytes: number
}

/** The whole command, with the embedded database already running. `table` must then have `count` rows. */
async function runImport(
  bench: Bench,
  path: string,
  table: typeof records | typeof trials,
  count: number,
): Promise<MeasuredImport> {
  const settings = bench.emptyHome()
  const store = await openStore(settings)
  try {
    const cpuBefore = databaseCpuSeconds(settings)
    const args = [packagePath('bin', 'trialbook.js'), 'import', path]
    const used = await measureProgram(args, { home: settings.home, env: { DATABASE_URL: '' } })
    const databaseMs = 1000 * (databaseCpuSeconds(settings) - cpuBefore)
    const stored = await store.db.$count(table)
    if (stored !== count) throw new Error(`${stored} of ${count} rows were stored. ${used.stdout}`)
    // As the database does by itself when it ends.
    await store.db.execute('checkpoint')
    const databaseMegabytes = databasePeakMegabytes(settings)
    return { ...used, databaseMs, databaseMegabytes, homeMegabytes: megabytesOnDisk(settings.home) }
  } finally {
    await store.close()
    await killEmbeddedDatabase(settings.home)
    rmSync(settings.home, { recursive: true })
  }
}

async function* measureImport(
  bench: Bench,
  source: Source,
  count: number,
  length: number,
): AsyncGenerator<Figure> {
  const path = await source.write(bench.emptyHome().home, count / length, length)
  const used = await runImport(bench, path, records, count)
  const label = `Import of ${source.name}, ${formatCount(count / length)} Trials of ${length} records`
  yield { label, value: count / used.seconds, unit: 'records/s', target: { atLeast: 5_000 } }
  yield { label: "  the command's CPU for each", value: (used.userMs + used.systemMs) / count, unit: 'ms' }
  yield { label: "  the database's CPU for each", value: used.databaseMs / count, unit: 'ms' }
  yield { label: "  the command's peak memory", value: used.megabytes, unit: 'MB' }
  yield { label: "  the database's peak memory", value: used.databaseMegabytes, unit: 'MB' }
}

export async function* imports(bench: Bench): AsyncGenerator<Figure> {
  for (const source of [INSPECT_LOG, JOB_FOLDER])
    for (const length of bench.quick ? [SHORT] : [SHORT, LONG])
      yield* measureImport(bench, source, bench.quick ? 20_000 : 50_000, length)
}

export async function* largeImport(bench: Bench): AsyncGenerator<Figure> {
  yield* measureImport(bench, INSPECT_LOG, 500_000, SHORT)
}

export async function* harborImport(bench: Bench): AsyncGenerator<Figure> {
  const count = bench.quick ? 330 : 3_300
  const folder = bench.emptyHome().home
  writeHarborJob(folder, count)
  const source = megabytesOnDisk(folder)
  const { seconds, userMs, systemMs, databaseMs, homeMegabytes } = await runImport(
    bench,
    folder,
    trials,
    count,
  )
  const atMost = (bound: number): Figure['target'] => (bench.quick ? undefined : { atMost: bound })
  const label = `Import of ${formatCount(count)} Harbor Trials, ${Math.round(source)} MB`
  yield { label, value: seconds, unit: 's' }
  yield {
    label: '  CPU in all',
    value: (userMs + systemMs + databaseMs) / 1000,
    unit: 's',
    target: atMost(20),
  }
  yield { label: "  of that, the database's", value: databaseMs / 1000, unit: 's' }
  yield {
    label: "  the home's size, against the source's",
    value: homeMegabytes / source,
    unit: 'times',
    target: atMost(1),
  }
}

export async function* largeFiles(bench: Bench): AsyncGenerator<Figure> {
  const path = join(bench.emptyHome().home, 'run.json')
  for (const format of JSON_FORMATS) {
    for (const megabytes of bench.quick ? [3] : [30, 300]) {
      const count = writeJsonFile(path, format, megabytes)
      const used = await runImport(bench, path, trials, count)
      const label = `Import of one JSON file of ${megabytes} MB, ${format.name}, ${formatCount(count)} Trials`
      yield { label, value: used.seconds, unit: 's' }
      yield {
        label: "  the command's peak memory",
        value: used.megabytes,
        unit: 'MB',
        target: { atMost: 1_000 },
      }
    }
  }
}
