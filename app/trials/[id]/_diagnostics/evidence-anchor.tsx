import { useSearchParams } from 'next/navigation'
import { createSerializer, useQueryStates } from 'nuqs'
import type { MouseEvent, ReactNode } from 'react'
import { compareParams } from '@/app/compare/search-params'
import { TABS_ANCHOR, verifierAnchor } from '@/components/diagnostics/anchors'
import { Link } from '@/components/ui/link'
import type { Evidence, EvidenceLink } from '@/lib/diagnostics/finding'
import { trialParsers, type TrialTab } from '../search-params'

const withTrialParams = createSerializer(trialParsers)
const withCompareParams = createSerializer(compareParams)

interface Place {
  params: { tab?: TrialTab; execution?: number; record?: number | null }
  /** The timeline scrolls to a record by itself. */
  anchor?: string
}

function placeOf(to: Exclude<Evidence, { kind: 'compare' }>, execution: number): Place {
  switch (to.kind) {
    case 'record':
      return { params: { tab: 'timeline', execution, record: to.sequence } }
    case 'tab':
      return { params: { tab: to.tab, execution, record: null }, anchor: TABS_ANCHOR }
    case 'execution':
      return { params: { execution: to.executionId, record: null } }
    case 'verifier':
      return { params: { execution }, anchor: verifierAnchor(to.position) }
  }
}

/** A real link, which a plain click follows without loading the page again. */
export function EvidenceAnchor({
  link: { label, to },
  executionId,
}: {
  link: EvidenceLink
  executionId: number
}): ReactNode {
  const current = useSearchParams()
  const [{ record }, setParams] = useQueryStates(trialParsers)
  if (to.kind === 'compare') {
    return (
      <Link href={withCompareParams('/compare', { job: to.jobIds })} className="link">
        {label}
      </Link>
    )
  }
  const { params, anchor } = placeOf(to, executionId)

  async function follow(event: MouseEvent): Promise<void> {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return
    event.preventDefault()
    // The timeline moves only when its record changes.
    if (to.kind === 'record' && to.sequence === record) await setParams({ record: null })
    await setParams(params, { history: 'push' })
    const target = anchor ? document.getElementById(anchor) : null
    target?.scrollIntoView({ block: 'start' })
    target?.focus({ preventScroll: true })
  }

  const href = withTrialParams(new URLSearchParams(current), params) + (anchor ? `#${anchor}` : '')
  return (
    <a href={href} onClick={follow} className="link">
      {label}
    </a>
  )
}
