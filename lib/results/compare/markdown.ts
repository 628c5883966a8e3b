import type { Comparison } from './comparison'
import { type Block, outlineComparison } from './outline'

/** A comment on GitHub holds 65,536 characters. */
const MAX_LISTED_TASKS = 200
const MARKUP = /[\\`*_[\]<>|~&$#]/g
/** GitHub makes mentions, issue links, emoji and web links of these even when they are escaped. */
const LINK_STARTS = /@|#(?=\d)|\bGH(?=-\d)|:(?=\S)|\bwww(?=\.)/gi
const ZERO_WIDTH_SPACE = '&#8203;'

function escapeText(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(MARKUP, '\\$&')
    .replace(/^(\d+(?=[.)] )|(?=[-+]))/, '$1\\')
    .replace(LINK_STARTS, (start) => start + ZERO_WIDTH_SPACE)
}

function tableRow(cells: readonly string[]): string {
  return `| ${cells.join(' | ')} |`
}

function blockToMarkdown(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return `### ${escapeText(block.text)}`
    case 'paragraph':
      return escapeText(block.text)
    case 'warning':
      return `> **Warning:** ${escapeText(block.text)}`
    case 'info':
      return `> ${escapeText(block.text)}`
    case 'table':
      return [block.head, block.head.map(() => '---'), ...block.rows]
        .map((cells, index) => tableRow(index === 1 ? cells : cells.map(escapeText)))
        .join('\n')
  }
}

/** For a pull request. Every name stays text. */
export function comparisonToMarkdown(comparison: Comparison, closing: readonly Block[] = []): string {
  return [...outlineComparison(comparison, MAX_LISTED_TASKS), ...closing].map(blockToMarkdown).join('\n\n')
}
