import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { JobSummary, MainCauses } from '@/lib/page-api/answers'
import { describeWithoutSuspects, SUSPICION } from '@/lib/results/causes/words'
import { countOf, formatCount } from '@/lib/values/format'
import { Link } from '../../ui/link'
import { CauseIcon } from '../cause-icon'
import { trialsHref, VIEWS_ID } from '../links'

const LINK =
  'flex h-7 items-center gap-1.5 rounded-md px-2 whitespace-nowrap -outline-offset-2 hover:bg-sunken'

export function hasFailures({ totals }: JobSummary): boolean {
  return totals.agents.some(({ verdicts }) => verdicts.failed || verdicts.error)
}

function Suspects({ job, main }: { job: JobSummary; main: MainCauses }): ReactNode {
  if (main.without_suspects.length === 0) return null
  const range = job.totals.agents[0]?.score_range
  const agents = new Map(job.totals.agents.map((agent) => [agent.name, agent]))
  return (
    <div role="note" className="flex gap-2.5 border-t bg-warn-soft px-4 py-2">
      <TriangleAlert className="mt-0.5 size-4 shrink-0 text-warn" />
      <div className="max-h-32 min-w-0 overflow-y-auto wrap-break-word">
        {main.without_suspects.map((each) => (
          <p key={each.agent}>
            {describeWithoutSuspects(each, range, agents.size > 1 ? agents.get(each.agent) : undefined)}
          </p>
        ))}
        <p className="text-xs text-muted">{SUSPICION}</p>
      </div>
    </div>
  )
}

interface WhatWentWrongProps {
  job: JobSummary
  /** Undefined until they are found. */
  main: MainCauses | undefined
  retry: ReactNode
}

export function WhatWentWrong({ job, main, retry }: WhatWentWrongProps): ReactNode {
  return (
    <>
      {main && <Suspects job={job} main={main} />}
      <section
        aria-label="What went wrong"
        className="flex gap-x-2 border-t px-4 py-1 max-lg:flex-col lg:items-center"
      >
        <h2 className="shrink-0 text-xs/7 font-medium text-muted">What went wrong</h2>
        <ul className="flex min-h-7 min-w-0 grow gap-x-1 max-lg:-mx-2 max-lg:flex-col">
          {!main && <li className="flex h-7 items-center px-2 text-muted">Finding the causes…</li>}
          {main?.causes.map((cause) => (
            <li key={cause.id} className="min-w-0 lg:max-w-fit lg:flex-1">
              <Link
                href={`${trialsHref(job.id, { cause: cause.id })}#${VIEWS_ID}`}
                title={cause.label}
                className={LINK}
              >
                <CauseIcon cause={cause} />
                <span className="font-medium text-accent tabular-nums">
                  {countOf(cause.count, 'Trial')}
                </span>{' '}
                <span className="truncate">{cause.label}</span>
              </Link>
            </li>
          ))}
          {main && main.total > main.causes.length && (
            <li className="shrink-0">
              <Link href={`/jobs/${job.id}?tab=causes#${VIEWS_ID}`} className={`${LINK} text-accent`}>
                All {formatCount(main.total)} causes
              </Link>
            </li>
          )}
        </ul>
        {retry}
      </section>
    </>
  )
}
