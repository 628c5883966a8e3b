import clsx from 'clsx'
import { Columns2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { AttemptLink, MarkLegend } from '@/components/job/trials/attempt-mark'
import { Link } from '@/components/ui/link'
import { Table } from '@/components/ui/table'
import { TaskName } from '@/components/ui/task-name'
import type { Differences, MarkedSide } from '@/lib/page-api/answers'
import type { TrialPair } from '@/lib/results/compare/differences'
import { formatSignedPoints } from '@/lib/results/compare/sentence'
import { formatCount, formatMean, isUnitRange, type ScoreRange } from '@/lib/values/format'

/** A Task takes a line of its own, over its figures. */
const ON_A_PHONE = [
  'max-sm:block max-sm:*:block max-sm:[&_:is(th,td)]:p-0 max-sm:[&_thead_th:first-child]:hidden',
  'max-sm:[&_tr]:grid max-sm:[&_tr]:grid-cols-[1fr_1fr_2.5rem_1.5rem] max-sm:[&_tr]:items-center max-sm:[&_tr]:gap-x-2 max-sm:[&_tr]:gap-y-1 max-sm:[&_tr]:px-4 max-sm:[&_tr]:py-2',
].join(' ')

function SideCell({ side, range }: { side: MarkedSide; range: ScoreRange }): ReactNode {
  const { mean, marks, attempts, interrupted } = side
  return (
    <td className="py-1">
      <div className="flex flex-wrap items-center gap-1 lg:w-max lg:max-w-72">
        <span className="w-13 tabular-nums">{formatMean(mean, range)}</span>
        {marks.map((mark) => (
          <AttemptLink
            key={mark.id}
            attempt={mark}
            href={`/trials/${mark.id}`}
            interrupted={interrupted}
            range={range}
          />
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
  /** Absent where two Trials cannot be shown side by side. */
  hrefOf?: (trials: TrialPair) => string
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
      <Table label="Tasks by difference" className={ON_A_PHONE}>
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
          {items.map(({ task, task_start, delta, trials, ...row }) => (
            <tr key={task}>
              <th scope="row" className="col-span-full min-w-0 sm:w-1/2 sm:max-w-0 sm:min-w-40">
                <TaskName name={task} start={task_start} />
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
                  {formatSignedPoints(delta, range)}
                </td>
              )}
              <td className="py-1">
                {trials && hrefOf && (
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
      <div className="border-t p-2">
        <MarkLegend
          attempts={sides.flatMap(({ marks }) => marks)}
          interrupted={sides.some(({ interrupted }) => interrupted)}
        />
      </div>
    </>
  )
}
