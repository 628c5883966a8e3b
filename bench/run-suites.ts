import { availableParallelism, cpus, loadavg, totalmem } from 'node:os'
import { Argument, Command } from 'commander'
import { besidePromptfoo } from './suites/beside-promptfoo'
import { browserGrading, browserJob, browserTrial } from './suites/browser'
import { longEpisode, recording, run, runAndStore } from './suites/run'
import { busyPages } from './suites/busy-pages'
import { commands } from './suites/commands'
import { containers } from './suites/containers'
import { diskGrowth } from './suites/disk-growth'
import { features } from './suites/features'
import { harborImport, imports, largeFiles, largeImport } from './suites/import'
import { liveTraces } from './suites/live-traces'
import { liveViewers } from './suites/live-viewers'
import {
  embeddedPages,
  largeJobPages,
  manyJobsPages,
  postgresPages,
  wideJobPages,
} from './suites/server-pages'
import { startUp } from './suites/start-up'
import { workers } from './suites/workers'
import { Bench } from './support/bench'
import { formatFigure, type Suite } from './support/figure'

const SUITES: Record<string, Suite> = {
  'start-up': startUp,
  run,
  'run-and-store': runAndStore,
  'beside-promptfoo': besidePromptfoo,
  recording,
  'long-episode': longEpisode,
  commands,
  features,
  containers,
  workers,
  'embedded-pages': embeddedPages,
  'large-job-pages': largeJobPages,
  'many-jobs-pages': manyJobsPages,
  'wide-job-pages': wideJobPages,
  'postgres-pages': postgresPages,
  'browser-job': browserJob,
  'browser-trial': browserTrial,
  'browser-grading': browserGrading,
  'live-viewers': liveViewers,
  'live-traces': liveTraces,
  import: imports,
  'large-import': largeImport,
  'harbor-import': harborImport,
  'large-files': largeFiles,
  'busy-pages': busyPages,
  'disk-growth': diskGrowth,
}

/** These say nothing on small data, so the quick form runs them only by name. */
const LONG_SUITES: Suite[] = [
  commands,
  features,
  workers,
  wideJobPages,
  manyJobsPages,
  postgresPages,
  liveTraces,
  largeImport,
  harborImport,
  largeFiles,
  diskGrowth,
]

function defaultSuites(quick = false): string[] {
  return Object.keys(SUITES).filter((name) => !quick || !LONG_SUITES.includes(SUITES[name]!))
}

function describeMachine(): string {
  const memory = Math.round(totalmem() / 2 ** 30)
  return `${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory} GiB, Node ${process.versions.node}`
}

async function runSuites(names: string[], options: { quick?: boolean; data?: string }): Promise<void> {
  console.log(`${describeMachine()}.${options.quick ? ' Quick form: smaller data and fewer repeats.' : ''}`)
  const bench = new Bench(options)
  try {
    for (const name of names.length > 0 ? names : defaultSuites(options.quick)) {
      console.log(`\n${name}`)
      for await (const figure of SUITES[name]!(bench)) console.log(formatFigure(figure, loadavg()[0]!))
    }
  } finally {
    await bench.close()
  }
}

await new Command('npm run bench --')
  .description('Measure Trialbook on data of its own making, over loopback only.')
  .addArgument(new Argument('[suites...]', 'all by default').choices(Object.keys(SUITES)))
  .option('--quick', 'smaller data and fewer repeats, in under five minutes')
  .option('--data <folder>', 'keep the data here, and use it again next time')
  .action(runSuites)
  .parseAsync()
