import { type Block, textOfCell } from '@/lib/results/compare/blocks'
import type { Comparison, ComparisonQuery } from '@/lib/results/compare/comparison'
import { outlineComparison } from '@/lib/results/compare/outline'
import { baselineOf } from '@/lib/results/compare/pair'
import { oldestFirst } from '@/lib/results/job-label'
import type { GateReport } from '@/lib/results/schemas/comparison'
import { formatTable } from '../output'
import { pageLink } from './page-link'

function formatBlock(block: Block): string {
  switch (block.kind) {
    case 'table':
      return formatTable(
        block.head,
        block.rows.map((cells) => cells.map(textOfCell)),
      )
    case 'diff':
      return [block.title, ...block.lines].join('\n')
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
  const baseline = oldestFirst(jobs)[0] !== jobs[0] && benchmarks[0] && baselineOf(benchmarks[0])
  if (baseline) params.set('baseline', baseline)
  return `/compare?${params}`
}

/** `sites` are where the Jobs are. No page can show Jobs from two of them. */
export function formatComparison(
  comparison: Comparison,
  query: ComparisonQuery,
  sites: (string | null)[],
  gate?: GateReport,
): string {
  const link = sites.length === 1 ? [pageLink(pathOfPage(comparison, query), sites[0])] : []
  const { findings, figures } = outlineComparison(comparison, gate)
  return [...[...findings, ...figures].map(formatBlock), ...link].join('\n\n')
}
