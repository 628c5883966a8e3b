import type { ReactNode } from 'react'
import type { TaskRow } from '@/lib/page-api/answers'
import { formatDuration } from '@/lib/values/format'
import { Cost } from '../../ui/amount'
import { Bar } from '../overview/bars'

interface WorkColumn {
  label: string
  draw: (task: TaskRow) => ReactNode
}

const FIGURES = [
  {
    label: 'Cost per Trial',
    valueOf: ({ work }: TaskRow) => work?.cost_per_trial.value ?? null,
    textOf: ({ work }: TaskRow) => work && <Cost amount={work.cost_per_trial} />,
  },
  {
    label: 'Median latency',
    valueOf: ({ work }: TaskRow) => work?.latency?.p50_ms ?? null,
    textOf: ({ work }: TaskRow) =>
      formatDuration(work?.latency?.p50_ms ?? null) + (work?.latency?.is_total ? ' in all' : ''),
  },
]

/** Each Task's cost and time, with bars up to the page's highest. A figure that no Task has gets no column. */
export function workColumns(tasks: readonly TaskRow[]): WorkColumn[] {
  return FIGURES.flatMap(({ label, valueOf, textOf }) => {
    const values = tasks.flatMap((task) => valueOf(task) ?? [])
    if (values.length === 0) return []
    const draw = (task: TaskRow): ReactNode => (
      <div className="flex items-center justify-end gap-2 text-xs whitespace-nowrap tabular-nums">
        {textOf(task)}
        <Bar value={valueOf(task)} max={Math.max(...values)} color="var(--color-line-strong)" />
      </div>
    )
    return [{ label, draw }]
  })
}
