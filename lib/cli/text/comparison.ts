import type { Comparison, ComparisonQuery } from '@/lib/results/compare/comparison'
import { type Block, outlineComparison } from '@/lib/results/compare/outline'
import { formatTable } from '../output'
import { pageLink } from './page-link'

function formatBlock(block: Block): string {
  switch (block.kind) {
    case 'table':
      return formatTable(block.head, block.rows)
    case 'heading':
      return `== ${block.text} ==`
    case 'warning':
      return `Warning: ${block.text}`
    case 'info':
      return `Note: ${block.text}`
    case 'paragraph':
      return block.text
  }
}

function pathOfPage({ jobs }: Comparison, query: ComparisonQuery): string {
  const params = new URLSearchParams(jobs.map(({ id }) => ['job', id]))
  for (const [name, value] of Object.entries(query)) if (value) params.set(name, value)
  return `/compare?${params}`
}

/** `sites` are where the Jobs are. No page can show Jobs from two of them. */
export function formatComparison(
  comparison: Comparison,
  query: ComparisonQuery,
  sites: (string | null)[],
): string {
  const link = sites.length === 1 ? [pageLink(pathOfPage(comparison, query), sites[0])] : []
  return [...outlineComparison(comparison).map(formatBlock), ...link].join('\n\n')
}
