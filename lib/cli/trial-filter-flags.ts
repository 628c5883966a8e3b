import { type Command, InvalidArgumentError, Option } from 'commander'
import { TrialbookError } from '@/lib/domain/errors'
import type { TrialFilter } from '@/lib/domain/trial/filter'
import { VERDICTS } from '@/lib/domain/scoring/verdict'
import { once } from './flags'

export interface TrialFilterFlags extends Pick<
  TrialFilter,
  'agent' | 'task' | 'tag' | 'failing' | 'cause' | 'label' | 'retried' | 'awaiting'
> {
  verdict?: string
  stop?: string
  error?: string
  outcome?: string
  disagree?: boolean
  minScore?: number
  maxScore?: number
  search?: string
  partlyJudged?: boolean
}

/** An empty one, as from a variable that is not set, would have a command change or send every Trial. */
function value(text: string, earlier?: string): string {
  if (text.trim() !== '') return once(text, earlier)
  throw new InvalidArgumentError('It is empty. For every Trial, leave the flag out.')
}

function score(text: string, earlier?: number): number {
  if (/^-?\d*\.?\d+$/.test(once(text, earlier))) return Number(text)
  throw new InvalidArgumentError('It must be a number, such as 0.5.')
}

/** The filters of the Job page's Trials tab. */
export function addTrialFilterFlags(command: Command, { labelFlag = '--label' } = {}): Command {
  return command
    .option('--agent <name>', "only this Agent's Trials", value)
    .option('--task <name>', "only this Task's Trials", value)
    .option('--tag <tag>', 'only Trials of the Tasks with this tag', value)
    .addOption(
      new Option('--verdict <verdict>', 'only Trials with this verdict').choices(VERDICTS).argParser(value),
    )
    .option('--failing <verifier>', 'only Trials that did not pass this Verifier', value)
    .option('--cause <id>', 'only Trials with this cause, which `job causes` names', value)
    .option(`${labelFlag} <name>`, 'only Trials with this label', value)
    .option('--stop <reason>', 'only Trials with this stop reason, such as max_turns', value)
    .option('--outcome <outcome>', 'only Trials with this outcome, such as agent_failure', value)
    .option('--error <code>', 'only Trials with this error code, such as harness_failed', value)
    .option('--retried', 'only Trials that were retried')
    .option('--awaiting', 'only Trials that await review')
    .option('--disagree', 'only Trials of the Tasks whose Trials did not end alike')
    .option('--partly-judged', 'only Trials of which a judge saw only part of the evidence')
    .option('--min-score <score>', 'only Trials with this score or more', score)
    .option('--max-score <score>', 'only Trials with this score or less', score)
    .option('--search <text>', 'only Trials with this text in their Task, a transcript or feedback', value)
}

function oneOf<Value extends string>(
  flag: string,
  values: readonly Value[],
  given?: string,
): Value | undefined {
  const found = values.find((known) => known === given)
  if (found === given) return found
  throw new TrialbookError('usage', `${flag} must be one of ${values.join(', ')}.`)
}

export async function readTrialFilter(flags: TrialFilterFlags): Promise<TrialFilter> {
  const { failureCodeSchema, STOP_REASONS } = await import('@/lib/domain/trial/execution')
  const {
    agent,
    task,
    tag,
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
  const verdict = oneOf('--verdict', VERDICTS, flags.verdict)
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
