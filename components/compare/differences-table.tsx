import clsx from 'clsx'
import { Columns2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { AttemptLink, MarkLegend } from '@/components/job/trials/attempt-mark'
import { Link } from '@/components/ui/link'
import { Table } from '@/components/ui/table'
import type { Differences, MarkedSide } from '@/lib/page-api/answers'
import type { TrialPair } from '@/lib/results/compare/differences'
import { formatPoints } from '@/lib/results/compare/sentence'
import { formatCount, formatMean, isUnitRange, type ScoreRange } from '@/lib/values/format'

function SideCell({ side, range }: { side: MarkedSide; range: ScoreRange }): ReactNode {
  const { mean, marks, attempts, interrupted } = side
  return (
    <td>
      <div className="flex flex-wrap items-center gap-1">
        <span className="w-14 tabular-nums max-sm:w-full">{formatMean(mean, range)}</span>
        {marks.map((mark) => (
          <AttemptLink key={mark.id} attempt={mark} href={`/trials/${mark.id}`} interrupted={interrupted} />
        ))}
        {attempts > marks.length && (
          <span className="text-xs text-muted">+{formatCount(attempts - marks.length)} more</span>
        )}
      </div>
    </td>
  )
}

interface DifferencesTableProps {
  differences: Differences
  candidate: string
  baseline: string | null
  hrefOf: (trials: TrialPair) => string
}

export function DifferencesTable({
  differences,
  candidate,
  baseline,
  hrefOf,
}: DifferencesTableProps): ReactNode {
  const { items, score_range: range } = differences
  const sides = items.flatMap((row) => [row.candidate, row.baseline ?? []].flat())
  return (
    <>
      <MarkLegend
        attempts={sides.flatMap(({ marks }) => marks)}
        interrupted={sides.some(({ interrupted }) => interrupted)}
      />
      <Table
        label="Tasks by difference"
        className="max-sm:[&_:is(th,td)]:px-1.5 max-sm:[&_th:first-child]:pl-4"
      >
        <thead>
          <tr className="*:whitespace-normal">
            <th scope="col">Task</th>
            {baseline !== null && <th scope="col">{baseline}</th>}
            <th scope="col">{candidate}</th>
            {baseline !== null && (
              <th scope="col" className="figure">
                {isUnitRange(range) ? 'Points' : 'Difference'}
              </th>
            )}
            <th scope="col" className="w-0">
              <span className="sr-only">Trials</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {items.map(({ task, delta, trials, ...row }) => (
            <tr key={task}>
              <th scope="row" className="min-w-26 wrap-anywhere">
                {task}
              </th>
              {row.baseline && <SideCell side={row.baseline} range={range} />}
              <SideCell side={row.candidate} range={range} />
              {row.baseline && (
                <td
                  className={clsx(
                    'figure',
                    delta === 0 ? 'text-muted' : delta > 0 ? 'text-good' : 'text-bad',
                  )}
                >
                  {delta > 0 && '+'}
                  {formatPoints(delta, range)}
                </td>
              )}
              <td>
                {trials && (
                  <Link
                    href={hrefOf(trials)}
                    aria-label={`Side by side: ${task}`}
                    className="link flex min-h-6 min-w-6 items-center gap-1.5 whitespace-nowrap"
                  >
                    <Columns2 className="size-4" /> <span className="max-sm:hidden">Side by side</span>
                  </Link>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </>
  )
}
