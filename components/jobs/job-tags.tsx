import type { ReactNode } from 'react'
import type { JobSummary } from '@/lib/page-api/answers'
import { Link } from '../ui/link'
import { Tag } from '../ui/tag'

const MAX_SHOWN = 4

/** Each tag leads to the Jobs that have it. */
export function JobTags({ job: { tags, archived } }: { job: JobSummary }): ReactNode {
  if (tags.length === 0 && !archived) return null
  const rest = tags.slice(MAX_SHOWN)
  return (
    <span className="flex min-w-0 flex-wrap items-center gap-1 py-0.5">
      {archived && <Tag>Archived</Tag>}
      {tags.slice(0, MAX_SHOWN).map((tag) => (
        <Link
          key={tag}
          href={`/jobs?${new URLSearchParams({ tag, ...(archived && { archived: 'true' }) })}`}
          title={`Jobs tagged ${tag}`}
          className="max-w-40 truncate rounded bg-accent-soft px-1.5 text-xs/5 text-accent hover:underline"
        >
          {tag}
        </Link>
      ))}
      {rest.length > 0 && <Tag title={rest.join(', ')}>+{rest.length}</Tag>}
    </span>
  )
}
