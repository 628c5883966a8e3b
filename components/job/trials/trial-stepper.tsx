'use client'

import { ChevronLeft, ChevronRight } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { isFiltered, type TrialQuery } from '@/lib/domain/trial/filter'
import type { Neighbours } from '@/lib/page-api/answers'
import { countOf, formatCount } from '@/lib/values/format'
import { Button, ButtonLink } from '../../ui/button'
import { Link, useRouter } from '../../ui/link'
import { trialHref, trialsHref, VIEWS_ID } from '../links'

const SIDES = {
  previous: { label: 'Previous Trial', key: '[', Icon: ChevronLeft },
  next: { label: 'Next Trial', key: ']', Icon: ChevronRight },
}

function Step({
  side,
  trial,
  query,
}: {
  side: keyof typeof SIDES
  trial: Neighbours['next']
  query: TrialQuery
}): ReactNode {
  const { label, key, Icon } = SIDES[side]
  const href = trial && trialHref(trial, query)
  const router = useRouter()
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const isTyping =
        event.target instanceof Element && event.target.closest('input, textarea, select, dialog')
      // Many keyboards need AltGr for a bracket, which reads as Ctrl with Alt.
      const isBrowsers = event.metaKey || (event.ctrlKey && !event.altKey)
      if (href && event.key === key && !isTyping && !isBrowsers) router.push(href)
    }
    window.addEventListener('keydown', onKeyDown)
    return () => window.removeEventListener('keydown', onKeyDown)
  }, [href, key, router])
  const shared = { variant: 'quiet', 'aria-label': label, children: <Icon className="size-4" /> } as const
  if (!href) return <Button {...shared} disabled />
  const title = `${label} (${key}): ${trial.task}, ${trial.agent}, attempt ${trial.attempt}`
  return <ButtonLink {...shared} href={href} title={title} aria-keyshortcuts={key} />
}

interface TrialStepperProps {
  jobId: string
  query: TrialQuery
  neighbours: Neighbours
}

/** Steps through the list of Trials that a reader came from, and leads back to it. */
export function TrialStepper({ jobId, query, neighbours }: TrialStepperProps): ReactNode {
  const { place, total, previous, next } = neighbours
  if (total === 1 && place === 1 && !isFiltered(query)) return null
  return (
    <nav aria-label="Other Trials" className="flex items-center">
      <Step side="previous" trial={previous} query={query} />
      <Link
        href={`${trialsHref(jobId, query)}#${VIEWS_ID}`}
        title="Back to the list"
        className="px-1 py-1 whitespace-nowrap text-muted tabular-nums hover:text-ink"
      >
        {place === null ? countOf(total, 'other') : `${formatCount(place)} of ${formatCount(total)}`}
        {isFiltered(query) && ' matching'}
      </Link>
      <Step side="next" trial={next} query={query} />
    </nav>
  )
}
