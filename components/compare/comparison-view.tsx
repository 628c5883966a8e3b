import type { ReactNode } from 'react'
import { Charts } from '@/components/charts/charts'
import { Card } from '@/components/ui/card'
import { Notice } from '@/components/ui/notice'
import type { ComparisonQuery } from '@/lib/results/compare/comparison'
import type { BenchmarkWithChoices, OverviewWithChoices } from '@/lib/page-api/answers'
import { Caveats } from './caveats'
import { NothingShared } from './nothing-shared'
import { ResultsTable } from './results-table'
import { areMany, Verdicts } from './verdicts/verdicts'

interface ComparisonViewProps {
  overview: OverviewWithChoices
  benchmark: BenchmarkWithChoices
  onChange: (change: ComparisonQuery) => void
}

/** The answer, what qualifies it, and then the figures behind it. */
export function ComparisonView({ overview, benchmark, onChange }: ComparisonViewProps): ReactNode {
  const { query } = overview
  const isOwn = (jobId: string): boolean => benchmark.job_ids.includes(jobId)
  const across = overview.across.filter(
    (pair) => isOwn(pair.candidate_job_id) || (benchmark.pairs.length === 0 && isOwn(pair.baseline_job_id)),
  )
  const pairs = [...benchmark.pairs, ...across]
  const everyAgent = overview.benchmarks.flatMap(({ agents }) => agents)
  const isShared = benchmark.shared_tasks > 0
  // Where nothing is shared, one explanation says more than a refusal for each pair.
  const hasVerdicts = isShared || pairs.some(({ verdict }) => verdict !== 'not_comparable')
  const caveats = hasVerdicts && <Caveats caveats={benchmark.caveats} />
  return (
    <>
      {/* Below a long table, a warning would be out of sight. */}
      {areMany(pairs) && caveats}
      {hasVerdicts && <Verdicts overview={overview} pairs={pairs} />}
      {isShared && overview.benchmarks.length === 1 && benchmark.agents.length === 1 && (
        <Notice tone="info">A verdict needs two Agents. Add a Job that ran the same Tasks.</Notice>
      )}
      {!isShared && (
        <Card>
          <NothingShared benchmark={benchmark} query={query} onChange={onChange} />
        </Card>
      )}
      {!areMany(pairs) && caveats}
      {isShared && (
        <>
          <ResultsTable benchmark={benchmark} query={query} among={everyAgent} />
          <Charts benchmark={benchmark} query={query} among={everyAgent} />
        </>
      )}
    </>
  )
}
