import clsx from 'clsx'
import { Archive } from 'lucide-react'
import type { ReactNode } from 'react'
import type { JobList } from '@/lib/page-api/answers'
import { countOf, formatCount } from '@/lib/values/format'
import { JOB_STATES, type JobState } from '@/lib/viewing/job-query'
import { JOB_BADGES } from '@/lib/viewing/labels'
import { MAX_QUERY_LENGTH } from '@/lib/viewing/search-query'
import { Switch } from '../ui/switch'
import { DateFilter } from './date-filter'
import { type JobQueryProps, SortChoice } from './job-sorting'

const GROUPINGS = [
  { id: 'none', label: 'List' },
  { id: 'eval', label: 'By eval' },
] as const

function stateLabel(state: JobState): string {
  return JOB_BADGES[state].label
}

interface FilterProps<Value extends string> {
  name: string
  values: readonly Value[]
  labelOf?: (value: Value) => string
  value: Value | null | undefined
  onPick: (value: Value | null) => void
}

function Filter<Value extends string>({
  name,
  values,
  labelOf,
  value,
  onPick,
}: FilterProps<Value>): ReactNode {
  // A link may name a value that no Job has any more.
  const offered = value && !values.includes(value) ? [value, ...values] : values
  if (offered.length === 0) return null
  return (
    <select
      aria-label={name}
      value={value ?? ''}
      onChange={({ target }) => onPick(offered[target.selectedIndex - 1] ?? null)}
      className={clsx('field field-sizing-content max-w-40', value && 'field-in-use')}
    >
      <option value="">{value ? `Any ${name.toLowerCase()}` : name}</option>
      {offered.map((each) => (
        <option key={each} value={each}>
          {labelOf?.(each) ?? each}
        </option>
      ))}
    </select>
  )
}

export function JobFilters({ list, query, onChange }: JobQueryProps & { list: JobList }): ReactNode {
  const { sources, tags, archived } = list.choices
  return (
    <div role="search" className="flex flex-wrap items-center gap-1.5 border-b px-4 py-2.5">
      <input
        type="search"
        aria-label="Search Jobs"
        placeholder="Name, id, tag, Agent or commit"
        maxLength={MAX_QUERY_LENGTH}
        value={query.q ?? ''}
        onChange={({ target }) => onChange({ q: target.value })}
        className="field w-full sm:w-72"
      />
      <Filter
        name="Status"
        values={JOB_STATES}
        labelOf={stateLabel}
        value={query.status}
        onPick={(status) => onChange({ status })}
      />
      <Filter name="Source" values={sources} value={query.source} onPick={(source) => onChange({ source })} />
      <Filter name="Tag" values={tags} value={query.tag} onPick={(tag) => onChange({ tag })} />
      <Filter name="Eval" values={[]} value={query.eval} onPick={(name) => onChange({ eval: name })} />
      <DateFilter query={query} onChange={onChange} />
      {(archived > 0 || query.archived) && (
        <button
          type="button"
          aria-pressed={query.archived}
          onClick={() => onChange({ archived: !query.archived })}
          className={clsx('field flex items-center gap-1.5', query.archived && 'field-in-use')}
        >
          <Archive className="size-3.5" /> Archived{' '}
          <span className="tabular-nums">{formatCount(archived)}</span>
        </button>
      )}
      {!query.group && <SortChoice query={query} onChange={onChange} />}
      <span role="status" className="mr-1.5 ml-auto text-muted tabular-nums">
        {countOf(list.total, 'Job')}
      </span>
      <Switch
        label="Grouping"
        options={GROUPINGS}
        value={query.group ?? 'none'}
        onChange={(group) => onChange({ group: group === 'none' ? null : group })}
      />
    </div>
  )
}
