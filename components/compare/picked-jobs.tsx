import { Plus, X } from 'lucide-react'
import { type ReactNode, useId, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Link } from '@/components/ui/link'
import { StatusBadge } from '@/components/ui/status-badge'
import { PartialTag } from '@/components/ui/tag'
import type { ComparedJob } from '@/lib/page-api/answers'
import { needsPartialMark, stateOf } from '@/lib/viewing/job-query'
import { jobBadge } from '@/lib/viewing/labels'

/** Of more, the oldest and the newest show until the rest are asked for. */
const MAX_SHOWN = 4

interface PickedJobsProps {
  jobs: readonly ComparedJob[]
  onRemove: (id: string) => void
  /** The list that "Add Job" opens. */
  picker: ReactNode
}

export function PickedJobs({ jobs, onRemove, picker }: PickedJobsProps): ReactNode {
  const pickerId = useId()
  const [isUnfolded, setUnfolded] = useState(false)
  const isOneEval = jobs.length > 1 && jobs.every(({ name }) => name === jobs[0]?.name)
  const shown = isUnfolded || jobs.length <= MAX_SHOWN ? jobs : [...jobs.slice(0, 1), ...jobs.slice(-1)]
  return (
    <div
      role="group"
      aria-label="Compared Jobs"
      className="flex min-w-0 flex-wrap items-center gap-1.5 max-sm:order-last max-sm:w-full sm:flex-1"
    >
      {isOneEval && <span className="mr-1 max-w-64 truncate font-medium">{jobs[0]?.name}</span>}
      {shown.map((job) => (
        <span
          key={job.id}
          className="flex h-7 max-w-full items-center gap-2 rounded-md border bg-surface pl-2.5"
        >
          <Link href={`/jobs/${job.id}`} title={job.label} className="max-w-64 truncate hover:text-accent">
            {job.short_label}
          </Link>
          {stateOf(job) !== 'succeeded' && <StatusBadge badge={jobBadge(job)} />}
          {needsPartialMark(job) && <PartialTag />}
          <button
            type="button"
            aria-label={`Remove ${job.label}`}
            onClick={() => onRemove(job.id)}
            className="-ml-1 h-full px-2 text-muted hover:text-ink"
          >
            <X className="size-3.5" />
          </button>
        </span>
      ))}
      {shown.length < jobs.length && (
        <Button variant="quiet" onClick={() => setUnfolded(true)}>
          and {jobs.length - shown.length} between
        </Button>
      )}
      <Button variant="quiet" popoverTarget={pickerId}>
        <Plus className="size-3.5" />
        Add Job
      </Button>
      <div
        id={pickerId}
        popover="auto"
        onToggle={({ newState, currentTarget }) =>
          newState === 'open' && currentTarget.querySelector('input')?.focus()
        }
        className="mx-auto mt-40 w-xl max-w-[calc(100vw-2rem)] rounded-lg border border-line-strong bg-surface text-ink shadow-2xl backdrop:bg-page/50"
      >
        {picker}
      </div>
    </div>
  )
}
