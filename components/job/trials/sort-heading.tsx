import clsx from 'clsx'
import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide-react'
import type { ReactNode } from 'react'
import type { SortKey, TrialQuery } from '@/lib/domain/trial/filter'

interface SortHeadingProps extends Pick<TrialQuery, 'sort'> {
  by: SortKey
  title?: string
  onChange: (change: TrialQuery) => void
  children: ReactNode
}

/** The first click puts the worst first, the second the best, and the third goes back to the order planned. */
export function SortHeading({ by, sort, title, onChange, children }: SortHeadingProps): ReactNode {
  const descending = `-${by}` as const
  const [worst, best] = by === 'score' ? [by, descending] : [descending, by]
  const direction = sort === by ? 'ascending' : sort === descending ? 'descending' : undefined
  const Icon = direction ? { ascending: ArrowUp, descending: ArrowDown }[direction] : ChevronsUpDown
  return (
    <th className="figure" title={title} aria-sort={direction}>
      <button
        type="button"
        onClick={() => onChange({ sort: sort === worst ? best : sort === best ? null : worst })}
        className={clsx(
          '-my-1 inline-flex items-center gap-0.5 py-1 hover:text-ink',
          direction && 'text-ink',
        )}
      >
        {children}
        <Icon className="size-3" />
      </button>
    </th>
  )
}
