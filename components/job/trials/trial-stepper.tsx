import type { ReactNode } from 'react'
import { isFiltered, type TrialQuery } from '@/lib/domain/trial/filter'
import type { Neighbours } from '@/lib/page-api/answers'
import { countOf, formatCount } from '@/lib/values/format'
import { Link } from '../../ui/link'
import { StepLink } from '../../ui/step-link'
import { trialHref, trialsHref, VIEWS_ID } from '../links'

interface TrialStepperProps {
  jobId: string
  query: TrialQuery
  neighbours: Neighbours
}

/** Steps through the list of Trials that a reader came from, and leads back to it. */
export function TrialStepper({ jobId, query, neighbours }: TrialStepperProps): ReactNode {
  const { place, total, previous, next } = neighbours
  if (total === 1 && place === 1 && !isFiltered(query)) return null
  const stepTo = (trial: Neighbours['next']): { href: string; name: string } | null =>
    trial && {
      href: trialHref(trial, query),
      name: `${trial.task}, ${trial.agent}, attempt ${trial.attempt}`,
    }
  return (
    <nav aria-label="Other Trials" className="flex items-center">
      <StepLink side="previous" noun="Trial" to={stepTo(previous)} />
      <Link
        href={`${trialsHref(jobId, query)}#${VIEWS_ID}`}
        title="Back to the list"
        className="px-1 py-1 whitespace-nowrap text-muted tabular-nums hover:text-ink"
      >
        {place === null ? countOf(total, 'other') : `${formatCount(place)} of ${formatCount(total)}`}
        {isFiltered(query) && ' matching'}
      </Link>
      <StepLink side="next" noun="Trial" to={stepTo(next)} />
    </nav>
  )
}
