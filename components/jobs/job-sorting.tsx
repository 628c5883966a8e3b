import clsx from 'clsx'
import { ArrowDown, ArrowUp } from 'lucide-react'
import type { ReactNode } from 'react'
import { JOB_SORTS, type JobQuery, type JobSort, orderOf } from '@/lib/viewing/job-query'
import { Button } from '../ui/button'

const SORT_LABELS: Record<JobSort, string> = {
  started: 'Started',
  name: 'Name',
  score: 'Score',
  trials: 'Trials',
  errors: 'Errors',
  spend: 'Spend',
}

export interface JobQueryProps {
  query: JobQuery
  onChange: (change: JobQuery) => void
}

function reversed(query: JobQuery): JobQuery {
  return { order: orderOf(query) === 'asc' ? 'desc' : 'asc' }
}

function OrderIcon({ query }: { query: JobQuery }): ReactNode {
  const Icon = orderOf(query) === 'asc' ? ArrowUp : ArrowDown
  return <Icon className="size-3.5" />
}

export function SortHeading({
  sort,
  label = SORT_LABELS[sort],
  className,
  query,
  onChange,
}: JobQueryProps & { sort: JobSort; label?: string; className?: string }): ReactNode {
  const isSorted = query.sort === sort
  const order = orderOf(query) === 'asc' ? 'ascending' : 'descending'
  return (
    <th aria-sort={isSorted ? order : undefined} className={className}>
      <button
        type="button"
        onClick={() => onChange(isSorted ? reversed(query) : { sort, order: null })}
        className={clsx('inline-flex h-6 items-center gap-1 hover:text-ink', isSorted && 'text-ink')}
      >
        {label}
        {isSorted && <OrderIcon query={query} />}
      </button>
    </th>
  )
}

/** For a narrow screen, where the table has no headings. */
export function SortChoice({ query, onChange }: JobQueryProps): ReactNode {
  return (
    <span className="flex items-center lg:hidden">
      <select
        aria-label="Sort by"
        value={query.sort}
        onChange={({ target }) => onChange({ sort: JOB_SORTS[target.selectedIndex], order: null })}
        className="field field-sizing-content"
      >
        {JOB_SORTS.map((sort) => (
          <option key={sort} value={sort}>
            Sort: {SORT_LABELS[sort]}
          </option>
        ))}
      </select>
      <Button variant="quiet" aria-label="Reverse the order" onClick={() => onChange(reversed(query))}>
        <OrderIcon query={query} />
      </Button>
    </span>
  )
}
