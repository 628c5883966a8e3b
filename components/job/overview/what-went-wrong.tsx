import { Scissors, TriangleAlert, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TrialFilter } from '@/lib/domain/trial/filter'
import type { JobSummary, Problems } from '@/lib/page-api/answers'
import { countOf } from '@/lib/values/format'
import { errorLabel, labelVerifier, STOP_REASON_LABELS } from '@/lib/viewing/labels'
import { Link } from '../../ui/link'
import { trialsHref, VIEWS_ID } from '../links'

interface Group {
  icon: ReactNode
  label: string
  detail?: string | null
  count: number
  filter: TrialFilter
}

function groupsOf({ plan }: JobSummary, { errors, stops, failing }: Problems): Group[] {
  return [
    ...errors.map(({ value, count, message }) => ({
      icon: <TriangleAlert className="text-warn" />,
      label: errorLabel(value),
      detail: message ?? value,
      count,
      filter: { error: value },
    })),
    ...failing.map(({ value, count }) => ({
      icon: <X className="text-bad" />,
      label: `Failed “${value}”`,
      detail: plan.verifiers
        .filter(({ name, simulated }) => name === value && simulated)
        .map(labelVerifier)[0],
      count,
      filter: { failing: value },
    })),
    ...stops.map(({ value, count }) => ({
      icon: <Scissors className="text-muted" />,
      label: STOP_REASON_LABELS[value],
      count,
      filter: { stop: value },
    })),
  ]
}

interface WhatWentWrongProps {
  job: JobSummary
  problems: Problems
  retry: ReactNode
}

export function WhatWentWrong({ job, problems, retry }: WhatWentWrongProps): ReactNode {
  const groups = groupsOf(job, problems)
  if (groups.length === 0) return null
  return (
    <section
      aria-label="What went wrong"
      className="flex gap-x-2 border-t px-4 py-1 max-sm:flex-col sm:items-center"
    >
      <h2 className="shrink-0 self-start text-xs/7 font-medium text-muted">What went wrong</h2>
      <ul className="flex min-w-0 grow flex-wrap gap-x-1 overflow-y-auto max-sm:-mx-2 sm:max-h-24">
        {groups.map(({ icon, label, detail, count, filter }, index) => (
          <li key={index} className="max-w-[min(100%,36rem)]">
            <Link
              href={`${trialsHref(job.id, filter)}#${VIEWS_ID}`}
              title={detail ?? undefined}
              className="flex h-7 items-center gap-1.5 rounded-md px-2 whitespace-nowrap -outline-offset-2 hover:bg-sunken *:[svg]:size-3.5 *:[svg]:shrink-0"
            >
              {icon}
              <span className="font-medium text-accent tabular-nums">{countOf(count, 'Trial')}</span>{' '}
              <span className="max-w-56 shrink-0 truncate">{label}</span>{' '}
              {detail && <span className="truncate text-xs text-muted">{detail}</span>}
            </Link>
          </li>
        ))}
      </ul>
      {retry}
    </section>
  )
}
