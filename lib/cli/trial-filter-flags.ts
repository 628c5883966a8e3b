import { type Command, InvalidArgumentError, Option } from 'commander'
import { TrialbookError } from '@/lib/domain/errors'
import type { TrialFilter } from '@/lib/domain/trial/filter'
import { VERDICTS } from '@/lib/domain/scoring/verdict'

export interface TrialFilterFlags extends Pick<
  TrialFilter,
  'agent' | 'task' | 'tag' | 'verdict' | 'failing' | 'cause' | 'label' | 'retried' | 'awaiting'
> {
  stop?: string
  error?: string
  outcome?: string
  disagree?: boolean
  minScore?: number
  maxScore?: number
  search?: string
  partlyJudged?: boolean
}

function score(text: string): number {
  if (/^-?\d*\.?\d+$/.test(text)) return Number(text)
  throw new InvalidArgumentError('It must be a number, such as 0.5.')
}

/** The filters of the Job page's Trials tab. */
export function addTrialFilterFlags(command: Command, { labelFlag = '--label' } = {}): Command {
  return command
    .option('--agent <name>', "only this Agent's Trials")
    .option('--task <name>', "only this Task's Trials")
    .option('--tag <tag>', 'only Trials of the Tasks with this tag')
    .addOption(new Option('--verdict <verdict>', 'only Trials with this verdict').choices(VERDICTS))
    .option('--failing <verifier>', 'only Trials that did not pass this Verifier')
    .option('--cause <id>', 'only Trials with this cause, which `job causes` names')
    .option(`${labelFlag} <name>`, 'only Trials with this label')
    .option('--stop <reason>', 'only Trials with this stop reason, such as max_turns')
    .option('--outcome <outcome>', 'only Trials with this outcome, such as agent_failure')
    .option('--error <code>', 'only Trials with this error code, such as harness_failed')
    .option('--retried', 'only Trials that were retried')
    .option('--awaiting', 'only Trials that await review')
    .option('--disagree', 'only Trials of the Tasks whose Trials did not end alike')
    .option('--partly-judged', 'only Trials of which a judge saw only part of the evidence')
    .option('--min-score <score>', 'only Trials with this score or more', score)
    .option('--max-score <score>', 'only Trials with this score or less', score)
    .option('--search <text>', 'only Trials with this text in their Task, a transcript or feedback')
}

function oneOf<Value extends string>(
  flag: string,
  values: readonly Value[],
  given?: string,
): Value | undefined {
  const value = values.find((known) => known === given)
  if (value === given) return value
  throw new TrialbookError('usage', `${flag} must be one of ${values.join(', ')}.`)
}

export async function readTrialFilter(flags: TrialFilterFlags): Promise<TrialFilter> {
  const { failureCodeSchema, STOP_REASONS } = await import('@/lib/domain/trial/execution')
  const {
    agent,
    task,
    tag,
    verdict,
    failing,
    cause,
    label,
    retried,
    awaiting,
    minScore: min,
    maxScore: max,
    search: q,
    partlyJudged: partly_judged,
  } = flags
  const { OUTCOMES } = await import('@/lib/domain/scoring/assessment')
  const outcome = oneOf('--outcome', OUTCOMES, flags.outcome)
  const stop = oneOf('--stop', STOP_REASONS, flags.stop)
  const error = oneOf('--error', failureCodeSchema.options, flags.error)
  return {
    agent,
    task,
    tag,
    verdict,
    failing,
    cause,
    label,
    retried,
    awaiting,
    partly_judged,
    min,
    max,
    q,
    stop,
    error,
    outcome,
    disagree: flags.disagree,
  }
}
