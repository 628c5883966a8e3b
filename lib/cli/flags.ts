import { realpathSync, statSync } from 'node:fs'
import { InvalidArgumentError, Option } from 'commander'
import { DEFAULT_MIN_COVERAGE } from '@/lib/results/min-coverage'

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON document')
}

export function hostedOption(): Option {
  return new Option('--hosted', 'ask only the hosted project, at TRIALBOOK_URL')
}

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = Number(text)
    if (/^\d+$/.test(text) && value >= min && value <= max) return value
    const range = max === Number.MAX_SAFE_INTEGER ? `${min} or more` : `from ${min} to ${max}`
    throw new InvalidArgumentError(`It must be a whole number, ${range}.`)
  }
}

/** Gives its real path. */
export function directory(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(path)
  throw new InvalidArgumentError('It must be a directory that exists.')
}

export function evalsOption(): Option {
  const help = "for a Job that a server started, a copy of its directory of evals (default: the server's own)"
  return new Option('--evals <directory>', help).argParser(directory)
}

/** For a flag that may be given several times. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value]
}

/** For a flag that narrows, where the last of two values would win without a word. */
export function once(value: string, earlier?: unknown): string {
  if (earlier === undefined) return value
  throw new InvalidArgumentError('This flag takes one value, and was given twice.')
}

/** From 0 to 1, or a percentage with its sign. */
export function fraction(text: string): number {
  const [, digits, percent] = /^(\d*\.?\d+)(%?)$/.exec(text) ?? []
  const value = Number(digits) / (percent ? 100 : 1)
  if (value <= 1) return value
  throw new InvalidArgumentError('It must be from 0 to 1, such as 0.8, or a percentage, such as 80%.')
}

export function minCoverageOption(gateFlag: string): Option {
  return new Option('--min-coverage <share>', `with ${gateFlag}, the share of Tasks that must have a result`)
    .default(DEFAULT_MIN_COVERAGE)
    .argParser(fraction)
}

export const JOB_ID_HELP = 'an id, any unique start of one, a name, latest, or latest:TAG'

function spendCap(text: string): number | 'none' {
  if (text === 'none') return text
  const dollars = Number(text)
  if (/^\d*\.?\d+$/.test(text) && dollars > 0 && Number.isFinite(dollars)) return dollars
  throw new InvalidArgumentError('It must be a number of dollars above 0, such as 5 or 0.25, or none.')
}

export function maxSpendOption(byDefault: string): Option {
  const help = `start no Trial or retry once the Job has spent this; those already running still finish (default: ${byDefault})`
  return new Option('--max-spend <usd>', help).argParser(spendCap)
}

export function examples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((command) => `  npx trialbook ${command}`).join('\n')}`
}
