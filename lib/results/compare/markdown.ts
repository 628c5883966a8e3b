import { formatCount, oneLine } from '@/lib/values/format'
import type { GateReport } from '../schemas/comparison'
import { type Block, type Cell, textOfCell, type TrialCell } from './blocks'
import type { Comparison } from './comparison'
import { outlineComparison } from './outline'

/** For each of the comment's two parts. A comment on GitHub holds 65,536 characters. */
const MAX_PART_LENGTH = 25_000
const MAX_ROWS = 20
const MAX_FAILURES = 5
const MAX_CELL_LENGTH = 200
const MAX_TEXT_LENGTH = 1_000
const MARKUP = /[\\`*_[\]<>|~&$#]/g
/** GitHub makes mentions, issue links, emoji and web links of these even when they are escaped. */
const LINK_STARTS = /@|#(?=\d)|\bGH(?=-\d)|:(?=\S)|\bwww(?=\.)/gi
const ZERO_WIDTH_SPACE = '&#8203;'

/** The address of a Trial's page. Null where a reader could not open it. */
export type TrialAddress = (trial: Omit<TrialCell, 'text'>) => string | null

function escapeText(text: string, length = MAX_TEXT_LENGTH): string {
  return oneLine(text, length)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(MARKUP, '\\$&')
    .replace(/^(\d+(?=[.)] )|(?=[-+]))/, '$1\\')
    .replace(LINK_STARTS, (start) => start + ZERO_WIDTH_SPACE)
}

function tableRow(cells: readonly string[]): string {
  return `| ${cells.join(' | ')} |`
}

function cellToMarkdown(cell: Cell, addressOf?: TrialAddress): string {
  const text = escapeText(textOfCell(cell), MAX_CELL_LENGTH)
  const address = typeof cell !== 'string' && addressOf?.(cell)
  return address ? `[${text}](<${address}>)` : text
}

/** The fence is longer than any run of backticks inside it, so the text cannot close it. */
function fence(lines: readonly string[]): string {
  const text = lines.map((line) => line.replace(/[^\P{Cc}\t]/gu, ' ')).join('\n')
  const marks = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1)
  return `${marks}diff\n${text}\n${marks}`
}

function andMore(count: number): string {
  return count > 0 ? `\n\nAnd ${formatCount(count)} more. The JSON has them all.` : ''
}

function blockToMarkdown(block: Block, addressOf?: TrialAddress): string {
  switch (block.kind) {
    case 'heading':
      return `#### ${escapeText(block.text)}`
    case 'paragraph':
      return escapeText(block.text)
    case 'warning':
      return `> **Warning:** ${escapeText(block.text)}`
    case 'info':
      return `> ${escapeText(block.text)}`
    case 'diff':
      return `${escapeText(block.title)}\n\n${fence(block.lines)}`
    case 'table': {
      const [head, ...rows] = [block.head, ...block.rows.slice(0, MAX_ROWS)].map((cells) =>
        tableRow(cells.map((cell) => cellToMarkdown(cell, addressOf))),
      )
      const rule = tableRow(block.head.map(() => '---'))
      return [head, rule, ...rows].join('\n') + andMore(block.rows.length - rows.length)
    }
  }
}

function withinLength(parts: readonly string[]): string[] {
  let length = 0
  const kept = parts.filter((part) => (length += part.length + 2) <= MAX_PART_LENGTH)
  return kept.length < parts.length
    ? [...kept, 'The rest is too long for a comment. The JSON has it all.']
    : kept
}

function gateToMarkdown({ passed, failures }: GateReport): string[] {
  if (passed) return ['### ✅ Gate passed']
  const items = failures.slice(0, MAX_FAILURES).map((failure) => `- ${escapeText(failure)}`)
  return ['### ❌ Gate failed', items.join('\n') + andMore(failures.length - items.length)]
}

/** A comment for a pull request, with the figures folded away. Whatever a user or an Agent wrote stays text. */
export function comparisonToMarkdown(
  comparison: Comparison,
  { gate, addressOf }: { gate?: GateReport; addressOf?: TrialAddress } = {},
): string {
  const { findings, figures } = outlineComparison(comparison, gate)
  const write = (block: Block): string => blockToMarkdown(block, addressOf)
  return [
    ...withinLength([...(gate ? gateToMarkdown(gate) : []), ...findings.map(write)]),
    '<details><summary>Scores, cost and Jobs</summary>',
    ...withinLength(figures.map(write)),
    '</details>',
  ].join('\n\n')
}
