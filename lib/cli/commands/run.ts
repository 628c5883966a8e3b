import type { Command } from 'commander'
import { readSettings } from '@/lib/system/settings'
import { collect, examples, fraction, jsonOption, minCoverageOption, wholeNumber } from '../flags'
import { type OutputOptions, printNote } from '../output'

interface RunOptions extends OutputOptions {
  model?: string[]
  agent?: string[]
  task?: string[]
  attempts?: number
  concurrency?: number
  retries?: number
  dryRun?: boolean
  failUnder?: number
  minCoverage: number
}

async function run(file: string, options: RunOptions): Promise<void> {
  const { model: models, agent: agents, task: tasks, attempts, concurrency, retries } = options
  const overrides = { models, agents, tasks, attempts, concurrency, retries }
  if (options.dryRun) return (await import('../dry-run')).showPlan(file, overrides, options)

  const [{ runEvalFile }, { showRun }, { findShortfalls }] = await Promise.all([
    import('@/lib/runner/run-eval-file'),
    import('../progress/show-run'),
    import('@/lib/results/gate'),
  ])
  const report = await showRun(options, (hooks) =>
    runEvalFile({ file, settings: readSettings(), overrides, ...hooks }),
  )
  const { failUnder, minCoverage } = options
  const shortfalls = failUnder === undefined ? [] : findShortfalls(report, { failUnder, minCoverage })
  shortfalls.forEach(printNote)
  if (shortfalls.length > 0) process.exitCode = 1
}

export function addRunCommand(program: Command): void {
  program
    .command('run')
    .description('run an eval file as a new Job')
    .argument('<file>', 'an eval file, such as my.eval.ts')
    .option('--model <provider/name>', "run this model in place of the file's Agents (repeatable)", collect)
    .option('--agent <name>', 'run only this Agent (repeatable)', collect)
    .option('--task <name>', 'run only this Task (repeatable)', collect)
    .option(
      '--attempts <n>',
      "Trials for each Agent and Task (default: the file's, or 1)",
      wholeNumber(1, 10_000),
    )
    .option('--concurrency <n>', "Trials to play at once (default: the file's, or 8)", wholeNumber(1))
    .option('--retries <n>', "new executions after a provider's failure (default: 2)", wholeNumber(0))
    .option('--dry-run', 'check the file and show the plan, but run nothing')
    .option('--fail-under <score>', "exit with 1 when any Agent's score is lower", fraction)
    .addOption(minCoverageOption('--fail-under'))
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'run my.eval.ts',
        'run my.eval.ts --model openai/gpt-5-mini --model anthropic/claude-haiku-4-5 --attempts 3',
        'run my.eval.ts --task refund --dry-run',
        'run my.eval.ts --fail-under 0.8 --json > result.json',
      ),
    )
    .action(run)
}
