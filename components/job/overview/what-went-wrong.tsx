import clsx from 'clsx'
import type { ReactNode } from 'react'
import type { TrialFilter } from '@/lib/domain/trial/filter'
import type { JobSummary, Problems } from '@/lib/page-api/answers'
import { countOf } from '@/lib/values/format'
import { errorLabel, labelVerifier, STOP_REASON_LABELS } from '@/lib/viewing/labels'
import { Card } from '../../ui/card'
import { Link } from '../../ui/link'
import { trialsHref, VIEWS_ID } from '../links'

interface Group {
  label: string
  detail?: string | null
  count: number
  filter: TrialFilter
}

interface GroupsProps {
  jobId: string
  title: string
  groups: Group[]
  className?: string
}

function Groups({ jobId, title, groups, className = 'md:flex-1' }: GroupsProps): ReactNode {
  if (groups.length === 0) return null
  return (
    <div className={clsx('min-w-0', className)}>
      <h3 className="px-2 text-xs text-muted">{title}</h3>
      <ul className="max-h-72 overflow-y-auto md:max-h-36">
        {groups.map(({ label, detail, count, filter }) => (
          <li key={label}>
            <Link
              href={`${trialsHref(jobId, filter)}#${VIEWS_ID}`}
              title={detail ?? undefined}
              className="flex items-baseline gap-2 rounded-md px-2 py-1 -outline-offset-2 hover:bg-sunken"
            >
              <span className="min-w-16 shrink-0 font-medium text-accent tabular-nums">
                {countOf(count, 'Trial')}
              </span>{' '}
              <span className="min-w-0 wrap-anywhere max-md:line-clamp-3 md:truncate">
                <span className="mr-1 font-medium">{label}</span>{' '}
                <span className="text-xs text-muted">{detail}</span>
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </div>
  )
}

export function WhatWentWrong({
  job,
  problems: { errors, stops, failing },
  retry,
}: {
  job: JobSummary
  problems: Problems
  retry: ReactNode
}): ReactNode {
  if (errors.length + stops.length + failing.length === 0) return null
  const kindOf = (name: string): string | undefined =>
    job.plan.verifiers.filter((verifier) => verifier.name === name).map(labelVerifier)[0]
  return (
    <Card title="What went wrong" actions={retry}>
      <div className="flex gap-x-4 gap-y-2 px-2 py-2.5 max-md:flex-col">
        <Groups
          jobId={job.id}
          title="Broke with an error"
          className="md:flex-2"
          groups={errors.map(({ value, count, message }) => ({
            label: `${errorLabel(value)}: ${value}`,
            detail: message,
            count,
            filter: { error: value },
          }))}
        />
        <Groups
          jobId={job.id}
          title="Failed a Verifier"
          groups={failing.map(({ value, count }) => ({
            label: value,
            detail: kindOf(value),
            count,
            filter: { failing: value },
          }))}
        />
        <Groups
          jobId={job.id}
          title="Cut short"
          groups={stops.map(({ value, count }) => ({
            label: STOP_REASON_LABELS[value],
            count,
            filter: { stop: value },
          }))}
        />
      </div>
    </Card>
  )
}
