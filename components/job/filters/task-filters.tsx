import type { ReactNode } from 'react'
import type { TaskQuery } from '@/lib/domain/trial/filter'
import type { JobSummary } from '@/lib/page-api/answers'
import type { Choice } from '@/lib/results/trial-kinds'
import { countOf } from '@/lib/values/format'
import { OrderPicker, Picker, TypedField } from './controls'

interface TaskFiltersProps {
  job: JobSummary
  query: TaskQuery
  tags: Choice[]
  matches: number
  onChange: (change: TaskQuery) => void
  /** The legend of the marks. */
  children: ReactNode
}

export function TaskFilters({ job, query, tags, matches, onChange, children }: TaskFiltersProps): ReactNode {
  return (
    <div role="group" aria-label="Filters" className="flex flex-wrap items-center gap-1.5 px-4 pt-2">
      <TypedField
        type="search"
        aria-label="Find a Task"
        placeholder="Find a Task"
        value={query.named}
        onChange={(named) => onChange({ named })}
        className="w-full sm:w-72"
      />
      <Picker label="tag" choices={tags} value={query.tag} onChange={(tag) => onChange({ tag })} />
      <OrderPicker
        order={query.order}
        agents={job.plan.agents.length}
        onChange={(order) => onChange({ order })}
      />
      {children}
      <span role="status" className="ml-auto text-muted tabular-nums">
        {countOf(matches, 'Task')}
      </span>
    </div>
  )
}
