import type { Command } from 'commander'
import { TrialbookError } from '@/lib/domain/errors'
import { readSettings } from '@/lib/system/settings'
import { collect, jsonOption, wholeNumber } from './flags'
import { type OutputOptions, printResult } from './output'

interface RunOptions extends OutputOptions {
  model?: string[]
  agent?: string[]
  task?: string[]
  attempts?: number
  concurrency?: number
  retries?: number
}

/** The first Ctrl-C cancels the Job and keeps its record whole. A second one ends the process at once. */
function cancelOnInterrupt(): AbortSignal {
  const controller = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => controller.abort())
  return controller.signal
}

async function run(file: string, options: RunOptions): Promise<void> {
  const [{ runEvalFile }, { printProgress }, { formatJobSummary }] = await Promise.all([
    import('@/lib/runner/run-eval-file'),
    import('./run-progress'),
    import('./job-text'),
  ])
  const { model: models, agent: agents, task: tasks, attempts, concurrency, retries } = options
  const report = await runEvalFile({
    file,
    settings: readSettings(),
    overrides: { models, agents, tasks, attempts, concurrency, retries },
    signal: cancelOnInterrupt(),
    onProgress: printProgress,
  })
  printResult(
    report,
    options,
    () => `\n${formatJobSummary(report)}\n\nTo browse the Trials, run: trialbook serve`,
  )
  if (report.ending_reason)
    throw new TrialbookError('unavailable', `The Job stopped. ${report.ending_reason}`)
  const fellShort = report.status === 'failed' || report.trials.some(({ status }) => status === 'cancelled')
  if (fellShort) process.exitCode = 1
}

export function addRunCommand(program: Command): void {
  program
    .command('run')
    .description('run an eval file as a new Job')
    .argument('<file>', 'an eval file, such as examples/wordle/wordle.eval.ts')
    .option('--model <model>', "run openai/NAME in place of the file's Agents (repeatable)", collect)
    .option('--agent <name>', 'run only this Agent (repeatable)', collect)
    .option('--task <name>', 'run only this Task (repeatable)', collect)
    .option(
      '--attempts <n>',
      "Trials for each Agent and Task (default: the file's, or 1)",
      wholeNumber(1, 10_000),
    )
    .option('--concurrency <n>', "Trials to play at once (default: the file's, or 8)", wholeNumber(1))
    .option('--retries <n>', "new executions after a provider's failure (default: 2)", wholeNumber(0))
    .addOption(jsonOption())
    .action(run)
}
