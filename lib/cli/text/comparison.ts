import type { Comparison, ComparisonQuery } from '@/lib/results/compare/comparison'
import { type Block, outlineComparison } from '@/lib/results/compare/outline'
import { baselineOf } from '@/lib/results/compare/pair'
import { oldestFirst } from '@/lib/results/job-label'
import { formatTable } from '../output'
import { pageLink } from './page-link'

const MAX_LISTED_TASKS = 20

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

function pathOfPage({ jobs, benchmarks }: Comparison, query: ComparisonQuery): string {
  const params = new URLSearchParams(jobs.map(({ id }) => ['job', id]))
  for (const [name, value] of Object.entries(query)) if (value) params.set(name, value)
  // Left to itself, the page takes the oldest Job for the baseline, and not the first.
  const baseline = oldestFirst(jobs)[0] !== jobs[0] && baselineOf(benchmarks[0]?.pairs ?? [])
  if (baseline) params.set('baseline', baseline)
  return `/compare?${params}`
}

/** `sites` are where the Jobs are. No page can show Jobs from two of them. */
export function formatComparison(
  comparison: Comparison,
  query: ComparisonQuery,
  sites: (string | null)[],
): string {
  const link = sites.length === 1 ? [pageLink(pathOfPage(comparison, query), sites[0])] : []
  return [...outlineComparison(comparison, MAX_LISTED_TASKS).map(formatBlock), ...link].join('\n\n')
}
