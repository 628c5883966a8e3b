import { type Command, Option } from 'commander'
import { readSettings } from '@/lib/system/settings'
import { directory, examples, wholeNumber } from '../flags'
import { onInterrupts } from '../interrupts'

const DEFAULT_CONCURRENCY = 8
const MAX_CONCURRENCY = 1_000

async function work({
  quiet,
  ...flags
}: {
  evals?: string
  concurrency: number
  quiet?: boolean
}): Promise<void> {
  const [drain, abandon] = [new AbortController(), new AbortController()]
  function leave(): void {
    drain.abort()
    abandon.abort()
  }
  onInterrupts(() => drain.abort(), leave)
  // A server's own worker goes when the server does, which may have been while this process was starting.
  if (process.connected === false) leave()
  process.on('disconnect', leave).channel?.unref()

  const { createLog } = await import('@/lib/system/log')
  const { runWorker } = await import('@/lib/queue/worker/run-worker')
  const log = createLog()
  if (quiet) log.info = () => {}
  await runWorker({ ...flags, settings: readSettings(), log, drain: drain.signal, abandon: abandon.signal })
}

export function addWorkerCommand(program: Command): void {
  program
    .command('worker')
    .description('run the Trials of Jobs that were started from the browser')
    .option(
      '--evals <directory>',
      "a copy of the server's directory of evals; without one it takes only scans",
      directory,
    )
    .option(
      '--concurrency <n>',
      'how many Trials to run at once',
      wholeNumber(1, MAX_CONCURRENCY),
      DEFAULT_CONCURRENCY,
    )
    .addOption(new Option('--quiet', 'log only what goes wrong').hideHelp())
    .addHelpText('after', examples('worker --evals ./evals --concurrency 32'))
    .action(work)
}
