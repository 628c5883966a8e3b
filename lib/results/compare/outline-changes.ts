import { countOf, oneLine } from '@/lib/values/format'
import type { ChangedLine } from '@/lib/viewing/changed-line'
import { changesByLines } from '@/lib/viewing/changes'
import type { Pair } from '../schemas/comparison'
import { type Block, paragraph, tabulate } from './blocks'
import { describeNoChange, formatChangedValue, listChanges, type ListedChange } from './changes'
import type { Comparison } from './comparison'

const MAX_DIFFS = 3
const MAX_DIFF_LINES = 20
const MAX_LINE_LENGTH = 300
/** How much of a line's unchanged text stays on each side of a changed word. */
const CONTEXT_LENGTH = 60
const MAX_VALUE_LENGTH = 80
const SIGNS = { same: ' ', removed: '-', added: '+' }

/** A prompt is often one long line, and its edit may be far into it. */
function abridgeLine({ change, text, parts }: ChangedLine): string {
  const pieces = (text.length > MAX_LINE_LENGTH && parts) || [{ change, text }]
  const shortened = pieces.map((part) => {
    const letters = Array.from(part.text)
    if (part.change !== 'same' || letters.length <= 3 * CONTEXT_LENGTH) return part.text
    return `${letters.slice(0, CONTEXT_LENGTH).join('')} … ${letters.slice(-CONTEXT_LENGTH).join('')}`
  })
  const letters = Array.from(shortened.join(''))
  const ending = letters.length > MAX_LINE_LENGTH ? '…' : ''
  return `${SIGNS[change]} ${letters.slice(0, MAX_LINE_LENGTH).join('')}${ending}`
}

/** The changed lines, with one unchanged line on each side. */
function diffOf({ label, before, after }: ListedChange): Block {
  const all = changesByLines(before ?? '', after ?? '')
  const isChanged = (index: number): boolean => (all[index]?.change ?? 'same') !== 'same'
  const isShown = (index: number): boolean => [index - 1, index, index + 1].some(isChanged)
  const kept = all.flatMap((line, index): ChangedLine[] => {
    if (isShown(index)) return [line]
    return index === 0 || isShown(index - 1) ? [{ change: 'same', text: '…' }] : []
  })
  const lines = kept.slice(0, MAX_DIFF_LINES).map(abridgeLine)
  if (kept.length > lines.length) lines.push(`  … and ${countOf(kept.length - lines.length, 'more line')}`)
  return { kind: 'diff', title: `${label} changed:`, lines }
}

export function outlineChanges(comparison: Comparison, pairs: readonly Pair[]): Block[] {
  const noChange = describeNoChange(pairs)
  if (noChange) return [paragraph(noChange)]
  const changes = listChanges(comparison, pairs)
  const prompts = changes.filter(({ kind }) => kind === 'prompt')
  const values = changes.filter(({ kind }) => kind !== 'prompt')
  const blocks = prompts.slice(0, MAX_DIFFS).map(diffOf)
  if (prompts.length > MAX_DIFFS)
    blocks.push(
      paragraph(`And ${countOf(prompts.length - MAX_DIFFS, 'more prompt')}. The JSON has them all.`),
    )
  if (values.length === 0) return blocks
  const show = (change: ListedChange, side: 'before' | 'after'): string =>
    oneLine(formatChangedValue(change, change[side]), MAX_VALUE_LENGTH)
  const table = tabulate(values, [
    ['What differs', ({ label }) => oneLine(label, MAX_VALUE_LENGTH)],
    ['Baseline', (change) => show(change, 'before')],
    ['Candidate', (change) => show(change, 'after')],
  ])
  return [...blocks, table]
}
