import type { ReactNode } from 'react'
import { TASK_ORDERS, type TaskQuery } from '@/lib/domain/trial/filter'
import type { JobSummary } from '@/lib/page-api/answers'
import type { Choice } from '@/lib/results/trial-kinds'
import { countOf } from '@/lib/values/format'
import { Picker, TypedField } from './controls'

interface TaskFiltersProps {
  job: JobSummary
  query: TaskQuery
  tags: Choice[]
  matches: number
  onChange: (change: TaskQuery) => void
}

export function TaskFilters({ job, query, tags, matches, onChange }: TaskFiltersProps): ReactNode {
  return (
    <div role="group" aria-label="Filters" className="flex flex-wrap items-center gap-1.5 px-4 pt-3">
      <TypedField
        type="search"
        aria-label="Find a Task"
        placeholder="Find a Task"
        value={query.named}
        onChange={(named) => onChange({ named })}
        className="w-full sm:w-72"
      />
      <Picker label="tag" choices={tags} value={query.tag} onChange={(tag) => onChange({ tag })} />
      <select
        aria-label="Order"
        value={query.order ?? ''}
        onChange={({ target }) =>
          onChange({ order: TASK_ORDERS.find((order) => order === target.value) ?? null })
        }
        className="field field-sizing-content"
      >
        <option value="">In the order planned</option>
        <option value="lowest">Lowest score first</option>
        {job.plan.agents.length > 1 && <option value="disagreement">Most disagreement first</option>}
      </select>
      <span role="status" className="ml-auto text-muted tabular-nums">
        {countOf(matches, 'Task')}
      </span>
    </div>
  )
}
