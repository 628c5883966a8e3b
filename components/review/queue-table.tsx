import Link from 'next/link'
import type { ReactNode } from 'react'
import { ButtonLink } from '@/components/ui/button'
import { Table } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import { formatCount } from '@/lib/domain/format'
import type { ReviewGroup } from '@/lib/store/reviews/get-review-queue'

function Progress({ graded, awaiting }: Pick<ReviewGroup, 'graded' | 'awaiting'>): ReactNode {
  const total = graded + awaiting
  return (
    <span className="flex items-center gap-3 whitespace-nowrap text-muted tabular-nums">
      <span aria-hidden className="h-1.5 w-28 overflow-hidden rounded-full bg-line">
        <span className="block h-full bg-accent" style={{ width: `${(graded / total) * 100}%` }} />
      </span>
      {formatCount(graded)} of {formatCount(total)}
    </span>
  )
}

function GroupRow({ group, href }: { group: ReviewGroup; href: string | null }): ReactNode {
  const { job, verifier_name, criteria, awaiting, graded } = group
  return (
    <tr className="wrap-anywhere">
      <th scope="row">
        <Link href={`/jobs/${job.id}`} className="font-medium hover:text-accent">
          {job.label}
        </Link>
        <p className="text-xs text-muted">
          <Time at={job.created_at} />
        </p>
      </th>
      <td>
        {verifier_name}
        <p className="text-xs text-muted max-sm:hidden">Criteria: {criteria.join(', ')}</p>
      </td>
      <td className="max-md:hidden">
        <Progress graded={graded} awaiting={awaiting} />
      </td>
      <td className="figure font-semibold">{formatCount(awaiting)}</td>
      <td className="text-right">
        {href ? (
          <ButtonLink href={href} aria-label={`Grade ${verifier_name} in ${job.label}`}>
            Grade
          </ButtonLink>
        ) : (
          <span className="text-xs wrap-normal text-muted">Needs another reviewer</span>
        )}
      </td>
    </tr>
  )
}

interface QueueTableProps {
  groups: readonly ReviewGroup[]
  hrefOf: (group: ReviewGroup) => string | null
}

export function QueueTable({ groups, hrefOf }: QueueTableProps): ReactNode {
  return (
    <Table label="Awaiting review">
      <thead>
        <tr>
          <th scope="col">Job</th>
          <th scope="col">Verifier</th>
          <th scope="col" className="max-md:hidden">
            Graded
          </th>
          <th scope="col" className="figure">
            Waiting
          </th>
          <th scope="col">
            <span className="sr-only">Action</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {groups.map((group) => (
          <GroupRow key={`${group.job.id}/${group.verifier_name}`} group={group} href={hrefOf(group)} />
        ))}
      </tbody>
    </Table>
  )
}
