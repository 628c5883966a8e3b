import { Search } from 'lucide-react'
import type { ReactNode } from 'react'
import { Time } from '@/components/ui/time'
import type { JobChoices as Choices } from '@/lib/page-api/answers'
import { countOf, formatCount } from '@/lib/values/format'

interface JobChoicesProps {
  choices: Choices
  picked: readonly string[]
  search: string
  onSearch: (search: string) => void
  onToggle: (id: string) => void
}

export function JobChoices({
  choices: { items, total },
  picked,
  search,
  onSearch,
  onToggle,
}: JobChoicesProps): ReactNode {
  return (
    <div>
      <label className="flex items-center gap-2.5 border-b px-3.5 text-muted focus-within:border-accent">
        <Search className="size-3.5 shrink-0" />
        <input
          type="search"
          aria-label="Find a Job"
          placeholder="Find a Job by name or id"
          value={search}
          onChange={(event) => onSearch(event.target.value)}
          className="h-10 w-full text-ink outline-none placeholder:text-muted"
        />
      </label>
      <ul aria-label="Jobs to compare" className="max-h-96 overflow-y-auto p-1">
        {items.map((job) => (
          <li key={job.id}>
            <label className="flex cursor-pointer items-center gap-2.5 rounded-md px-2.5 py-1.5 hover:bg-sunken">
              <input type="checkbox" checked={picked.includes(job.id)} onChange={() => onToggle(job.id)} />
              <span className="min-w-0 flex-1">
                <span className="block truncate font-medium">{job.label}</span>
                <span className="block truncate text-xs text-muted">
                  {countOf(job.agents.length, 'Agent')}: {job.agents.join(', ')}
                </span>
              </span>
              <span className="text-xs text-muted">
                <Time at={job.created_at} />
              </span>
            </label>
          </li>
        ))}
        {items.length === 0 && (
          <li className="px-2.5 py-3 text-muted">No Job matches. Try less of its name.</li>
        )}
      </ul>
      {total > items.length && (
        <p className="border-t px-3.5 py-2 text-xs text-muted">
          The newest {items.length} of {formatCount(total)}. Search to find an older one.
        </p>
      )}
    </div>
  )
}
