'use client'

import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { Charts, ChartSwitches } from '@/components/charts/charts'
import type { ChartSource } from '@/components/charts/data/chart-source'
import { withSeriesColors } from '@/components/charts/series-colors'
import { BenchmarkTable } from '@/components/compare/benchmark-table'
import { ComparisonControls } from '@/components/compare/comparison-controls'
import { NothingShared } from '@/components/compare/nothing-shared'
import { Verdicts } from '@/components/compare/verdicts/verdicts'
import { Card } from '@/components/ui/card'
import { Notice } from '@/components/ui/notice'
import type { BenchmarkWithChoices, OverviewWithChoices } from '@/lib/page-api/answers'
import type { ComparisonQuery } from '@/lib/results/compare/comparison'
import { chooseBenchmark } from '@/lib/results/compare/overview'
import { groupBy, sortByFigure } from '@/lib/results/group'
import { rankAgents } from '@/lib/results/ranking'
import type { Pair } from '@/lib/results/schemas/comparison'
import { ComparisonTabs } from './comparison-tabs'
import { compareParams, FIRST_PAGES, queryOf } from './search-params'
import { TestsNotRun } from './tests-not-run'

interface ComparisonProps {
  overview: OverviewWithChoices
  /** Changes whenever a Trial does. */
  version: number
}

/** With those that were asked for but reach into another Benchmark. */
function pairsOn({ pairs, job_ids }: BenchmarkWithChoices, { across }: OverviewWithChoices): Pair[] {
  const isOwn = (pair: Pair): boolean =>
    job_ids.includes(pair.candidate_job_id) || (pairs.length === 0 && job_ids.includes(pair.baseline_job_id))
  return [...pairs, ...across.filter(isOwn)]
}

function chartSourceOf(
  benchmark: BenchmarkWithChoices,
  { benchmarks, query }: OverviewWithChoices,
): ChartSource {
  // Colours are given before ranking, so that an Agent keeps its own when it overtakes another.
  const colored = withSeriesColors(
    benchmark.agents,
    benchmarks.flatMap(({ agents }) => agents),
  )
  // The runs of one Agent stand together, oldest first, so that the eye can follow the change.
  const byName = groupBy(rankAgents(colored), ({ name }) => name)
  return {
    agents: [...byName.values()].flatMap((runs) => sortByFigure(runs, ({ namesake }) => namesake)),
    query,
    pairs: benchmark.pairs,
    leavesTasksOut: benchmark.counts.left_out > 0,
  }
}

/** The verdict, the charts, and then what stands behind them. */
export function Comparison({ overview, version }: ComparisonProps): ReactNode {
  const [params, setParams] = useQueryStates(compareParams, { history: 'push' })
  const benchmark = chooseBenchmark(overview.benchmarks, params.benchmark)
  if (!benchmark) return null
  const change = (query: ComparisonQuery): void => void setParams({ ...query, ...FIRST_PAGES })
  const shown = { overview, benchmark, onChange: change }
  const asked = queryOf(params)
  const answered = { ...overview.query, baseline: overview.unknown_baseline ?? overview.query.baseline }
  const isStale = JSON.stringify(asked) !== JSON.stringify(queryOf(answered))
  const pairs = pairsOn(benchmark, overview)
  const source = chartSourceOf(benchmark, overview)
  const isShared = benchmark.shared_tasks > 0
  // Where nothing is shared, one explanation says more than a refusal for each pair.
  const hasVerdicts = isShared || pairs.some(({ verdict }) => verdict !== 'not_comparable')
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2 not-has-[select,button]:hidden">
        <ComparisonControls {...shown} query={asked} />
        {isShared && <ChartSwitches source={source} />}
      </div>
      <div aria-busy={isStale} className="grid grid-cols-1 gap-3 transition-opacity aria-busy:opacity-50">
        {overview.unknown_baseline !== null && (
          <Notice tone="info">
            The baseline “{overview.unknown_baseline}” is not among these Jobs, so the oldest takes its place.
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
        {hasVerdicts && (
          <Verdicts
            overview={overview}
            pairs={pairs}
            caveats={benchmark.caveats}
            warningOf={(job) => <TestsNotRun key={job.id} job={job} version={version} />}
          />
        )}
        {isShared ? (
          <Charts source={source} sharedTasks={benchmark.shared_tasks} />
        ) : (
          <Card>
            <NothingShared {...shown} query={overview.query} />
          </Card>
        )}
        <ComparisonTabs {...shown} source={source} pairs={pairs} version={version} />
      </div>
    </>
  )
}
