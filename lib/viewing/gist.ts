import { countOf, oneLine, withoutTerminalCodes } from '@/lib/values/format'
import { toText } from '@/lib/values/json'
import { withoutMarkdown } from '@/lib/values/plain-words'
import { filesOfPatch, findPatchRuns, isPatch } from './patches'
import { readableText } from './task-text'

const START_LENGTH = 600
/** A longer answer is not seen whole in a few lines. */
const FEW_LINES_LENGTH = 200
const MAX_END_LENGTH = 80

/** As much of a text as a glance takes in, on one line and without its Markdown. */
export interface Gist {
  start: string
  /** A short last line of a long text. An answer that reasons tends to end on its result. */
  end: string | null
}

function wordsOf(text: string): string {
  return oneLine(withoutMarkdown(withoutTerminalCodes(text.slice(0, START_LENGTH * 8))), START_LENGTH)
}

export function gistOfText(text: string): Gist | null {
  return text.trim() === ''
    ? null
    : { start: wordsOf(text.trim()) || oneLine(text.trim(), START_LENGTH), end: null }
}

/** Data reads better in a few lines without JSON's quotes and brackets. */
export function gistOfValue(value: unknown): Gist | null {
  const text = readableText(value)
  if (typeof value !== 'object' || value === null) return gistOfText(text)
  const words = text
    .slice(0, START_LENGTH * 8)
    .replace(/":/g, ': ')
    .replace(/,(?=["{[])/g, ', ')
    .replace(/["{}]|\[(?=["{[])|(?<=["}\]])\]/g, '')
  return gistOfText(words.trim() || toText(value))
}

function describePatch(text: string): string {
  const runs = findPatchRuns(text) ?? []
  const linesOf = (change: string): number =>
    runs.reduce(
      (sum, run) => sum + (run.kind === change ? run.text.replace(/\n$/, '').split('\n').length : 0),
      0,
    )
  const files = oneLine(filesOfPatch(text).join(', '), START_LENGTH)
  // The page has only the start of a very large patch.
  if (text.endsWith('…')) return `A large patch, starting with ${files}`
  return `A patch that adds ${countOf(linesOf('added'), 'line')} and removes ${linesOf('removed')}, in ${files}`
}

export function gistOfAnswer(output: unknown): Gist | null {
  if (typeof output !== 'string') return gistOfValue(output)
  const text = output.trim()
  if (isPatch(text)) return { start: describePatch(text), end: null }
  const gist = gistOfText(text)
  const last = wordsOf(text.slice(text.lastIndexOf('\n') + 1))
  const hasEnd =
    text.length > FEW_LINES_LENGTH &&
    last.length <= MAX_END_LENGTH &&
    /[\p{L}\p{N}]/u.test(last) &&
    !last.endsWith('…')
  return gist && { ...gist, end: hasEnd ? last : null }
}
