import { Argument, Command } from 'commander'
import { wholeNumber } from '@/lib/cli/flags'
import { brokenOnPurpose } from './scenarios/broken-on-purpose'
import { fullDiskUnderImport, fullDiskUnderRun, fullDiskUnderServer } from './scenarios/full-disk'
import { killDatabase, killImport, killRunner, killServer } from './scenarios/kills'
import { newerHome, newerPostgres } from './scenarios/newer-version'
import { restartPostgres } from './scenarios/restart-postgres'
import { homeOpenedTwice, takenPort } from './scenarios/shared'
import { type Form, type Scenario, Site } from './support/site'

const SCENARIOS: Record<string, Scenario> = {
  'broken-on-purpose': brokenOnPurpose,
  'kill-runner': killRunner,
  'kill-server': killServer,
  'kill-database': killDatabase,
  'kill-import': killImport,
  'restart-postgres': restartPostgres,
  'full-disk-run': fullDiskUnderRun,
  'full-disk-import': fullDiskUnderImport,
  'full-disk-server': fullDiskUnderServer,
  'taken-port': takenPort,
  'opened-twice': homeOpenedTwice,
  'newer-home': newerHome,
  'newer-postgres': newerPostgres,
}

async function play({ needs, run }: Scenario, form: Form): Promise<string> {
  const lack = Site.findLack(needs)
  if (lack) return `SKIPPED: ${lack}`
  const site = await Site.open(form, needs)
  const leave = (): Promise<never> => site.close().then(() => process.exit(130))
  process.once('SIGINT', leave).once('SIGTERM', leave)
  try {
    const outcome = await run(site)
    await site.finish()
    return `${outcome} Whole: ${site.ledger.describe()}.`
  } catch (error) {
    process.exitCode = 1
    console.error(`${(error as Error).stack}\n${site.describeCommands()}`)
    return 'FAILED'
  } finally {
    process.off('SIGINT', leave).off('SIGTERM', leave)
    await site.close()
  }
}

async function runFaults(names: string[], { short = false, seed }: Form): Promise<void> {
  console.log(`${short ? 'Short' : 'Full'} form, --seed ${seed}`)
  for (const name of names.length > 0 ? names : Object.keys(SCENARIOS)) {
    const start = performance.now()
    const outcome = await play(SCENARIOS[name]!, { short, seed })
    console.log(`${name} (${Math.round((performance.now() - start) / 1_000)} s): ${outcome}`)
  }
}

await new Command('npm run faults --')
  .description('Kill, starve and confuse Trialbook while it works, and check that nothing is lost.')
  .addArgument(new Argument('[scenarios...]', 'all by default').choices(Object.keys(SCENARIOS)))
  .option('--short', 'two kills of each kind in place of twenty, and fewer repeats of the rest')
  .option('--seed <n>', 'picks the moments of the faults', wholeNumber(0), 1)
  .action(runFaults)
  .parseAsync()
