import { parseAsString, useQueryState } from 'nuqs'
import { type ReactNode, useState } from 'react'
import { BenchmarkTable } from '@/components/compare/benchmark-table'
import { CauseChangesTable } from '@/components/compare/cause-changes'
import { DifferencesTable } from '@/components/compare/differences-table'
import { ResultsTable } from '@/components/compare/results-table'
import { chartSourceOf, pairsOn } from '@/components/compare/shown-benchmark'
import { VerdictTable } from '@/components/compare/verdicts/verdict-table'
import { JobStanding } from '@/components/job/job-header'
import { Card } from '@/components/ui/card'
import { Link } from '@/components/ui/link'
import { Notice } from '@/components/ui/notice'
import { PageHeader } from '@/components/ui/page-header'
import { Pager } from '@/components/ui/pager'
import { DIFFERENCES_PER_PAGE } from '@/lib/page-api/paging'
import { chooseBenchmark } from '@/lib/results/compare/overview'
import { candidateKey } from '@/lib/results/compare/pair'
import { labelPair } from '@/lib/results/compare/sentence'
import type { Pair } from '@/lib/results/schemas/comparison'
import type { PairFigures } from '@/lib/store/html-report/figures'
import { countOf, formatCount } from '@/lib/values/format'
import { BenchmarkCharts, BenchmarkReliability, BenchmarkVerdicts } from './benchmark'
import { findJob, report } from './contents'
import { Scope } from './scope'

function ComparedJobs(): ReactNode {
  return (
    <Card title="Jobs" note="Each has its own results, causes and Trials.">
      <ul className="divide-y">
        {report.comparison.jobs.map(({ id, label }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2">
            <Link href={`/jobs/${id}`} className="link font-medium wrap-anywhere">
              {label}
            </Link>
            <JobStanding job={findJob(id)!.job} />
          </li>
        ))}
      </ul>
    </Card>
  )
}

function PairDetails({
  pair,
  figures: { differences, causes },
}: {
  pair: Pair
  figures: PairFigures
}): ReactNode {
  const [page, setPage] = useState(1)
  const names = labelPair(report.comparison, pair)
  const { items, total, counts } = differences
  const shown = items.slice((page - 1) * DIFFERENCES_PER_PAGE, page * DIFFERENCES_PER_PAGE)
  const cut = total > items.length ? ` This report has the first ${formatCount(items.length)}.` : ''
  return (
    <>
      <h2 className="mt-3 text-base font-semibold wrap-anywhere break-after-avoid">
        {names.candidate} against {names.baseline}
      </h2>
      {causes.total > 0 && (
        <Card title="Causes that grew or shrank">
          <CauseChangesTable changes={causes} names={names} />
        </Card>
      )}
      <Card
        title="Tasks that differ"
        note={`${formatCount(total)} of ${countOf(counts.all, 'shared Task')}.${cut}`}
      >
        {total > 0 && <DifferencesTable differences={{ ...differences, items: shown }} {...names} />}
        <Pager page={page} pageSize={DIFFERENCES_PER_PAGE} total={items.length} onPage={setPage} />
      </Card>
    </>
  )
}

export function ComparisonView(): ReactNode {
  const [chosen, choose] = useQueryState('benchmark', parseAsString)
  const { comparison, jobs } = report
  const benchmark = chooseBenchmark(comparison.benchmarks, chosen)!
  const pairs = pairsOn(benchmark, comparison)
  const detailed = benchmark.pairs.flatMap((pair) => {
    const figures = report.pairs?.find(({ differences }) => differences.pair === candidateKey(pair))
    return figures ? { pair, figures } : []
  })
  const undetailed = benchmark.pairs.filter(({ shared_tasks }) => shared_tasks > 0).length - detailed.length
  const { tag, verifier } = comparison.query
  const hasSeveral = comparison.benchmarks.length > 1
  return (
    <div className="flex flex-col gap-3">
      <div className="-mb-3">
        <PageHeader title={hasSeveral ? 'Comparison' : `Comparison on ${benchmark.name}`} />
      </div>
      {(tag || verifier) && (
        <Notice tone="warning">
          {tag && `Only the Tasks with the tag “${tag}” are compared. `}
          {verifier && `The comparison scores by the Verifier “${verifier}” alone. `}
          Each Job’s own figures count all of its Tasks and Verifiers.
        </Notice>
      )}
      {hasSeveral && (
        <>
          <BenchmarkTable benchmarks={comparison.benchmarks} chosen={benchmark.name} onChoose={choose} />
          <h2 className="mt-2 -mb-1 text-base font-semibold wrap-anywhere">{benchmark.name}</h2>
        </>
      )}
      <BenchmarkVerdicts benchmark={benchmark} />
      <BenchmarkCharts benchmark={benchmark} />
      <ComparedJobs />
      <Scope jobs={jobs} />
      <h2 className="mt-3 text-base font-semibold break-after-avoid">All figures</h2>
      <VerdictTable overview={comparison} pairs={pairs} />
      {benchmark.shared_tasks > 0 && <ResultsTable source={chartSourceOf(benchmark, comparison)} />}
      <BenchmarkReliability benchmark={benchmark} />
      {detailed.map((each) => (
        <PairDetails key={candidateKey(each.pair)} {...each} />
      ))}
      {undetailed > 0 && (
        <Notice tone="info">
          For {countOf(undetailed, 'more pair')}, this report has the verdict but not the Tasks that differ.
        </Notice>
      )}
    </div>
  )
}
