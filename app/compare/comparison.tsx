'use client'

import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { BenchmarkTable } from '@/components/compare/benchmark-table'
import { ComparisonControls } from '@/components/compare/comparison-controls'
import { ComparisonView } from '@/components/compare/comparison-view'
import { MatchByName } from '@/components/compare/nothing-shared'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import type { OverviewWithChoices } from '@/lib/page-api/answers'
import type { ComparisonQuery } from '@/lib/results/compare/comparison'
import { chooseBenchmark } from '@/lib/results/compare/overview'
import { countOf } from '@/lib/values/format'
import { Differences } from './differences'
import { compareParams, FIRST_PAGES, queryOf } from './search-params'
import { UnlikeTasks } from './unlike-tasks'

interface ComparisonProps {
  overview: OverviewWithChoices
  /** Changes whenever a Trial does. */
  version: number
  onAdd: (jobIds: string[]) => void
}

export function Comparison({ overview, version, onAdd }: ComparisonProps): ReactNode {
  const [params, setParams] = useQueryStates(compareParams, { history: 'push' })
  const benchmark = chooseBenchmark(overview.benchmarks, params.benchmark)
  if (!benchmark) return null
  const change = (query: ComparisonQuery): void => void setParams({ ...query, ...FIRST_PAGES })
  const shown = { overview, benchmark }
  const asked = queryOf(params)
  const answered = { ...overview.query, baseline: overview.unknown_baseline ?? overview.query.baseline }
  const isStale = JSON.stringify(asked) !== JSON.stringify(queryOf(answered))
  const hasShared = benchmark.shared_tasks > 0 || benchmark.pairs.some(({ shared_tasks }) => shared_tasks > 0)
  const related = benchmark.related_job_ids
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2 not-has-[select,button]:hidden">
        <ComparisonControls {...shown} query={asked} onChange={change} />
        {related.length > 0 && (
          <Button variant="quiet" title="To see the score over time" onClick={() => onAdd(related)}>
            Add {related.length === 1 ? 'the other Job' : `the latest ${countOf(related.length, 'Job')}`} on
            this Benchmark
          </Button>
        )}
      </div>
      <div aria-busy={isStale} className="grid grid-cols-1 gap-4 transition-opacity aria-busy:opacity-50">
        {overview.unknown_baseline !== null && (
          <Notice tone="info">
            The baseline “{overview.unknown_baseline}” is not among these Jobs, so the first takes its place.
          </Notice>
        )}
        {overview.benchmarks.length > 1 && (
          <>
            <BenchmarkTable
              benchmarks={overview.benchmarks}
              chosen={benchmark.name}
              onChoose={(name) => void setParams({ benchmark: name, ...FIRST_PAGES })}
            />
            <h2 className="mt-2 -mb-1 text-base font-semibold wrap-anywhere">{benchmark.name}</h2>
          </>
        )}
        <ComparisonView {...shown} onChange={change} />
        {hasShared && (
          <Differences comparison={overview} benchmark={benchmark} query={overview.query} version={version} />
        )}
        <UnlikeTasks {...shown} list="mismatched" />
        <UnlikeTasks
          {...shown}
          list="left_out"
          actions={
            benchmark.shared_tasks > 0 &&
            benchmark.changed_count > 0 &&
            overview.match === 'pin' && <MatchByName onChange={change} />
          }
        />
      </div>
    </>
  )
}
