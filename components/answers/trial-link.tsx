'use client'

import { type ComponentProps, createContext, type MouseEvent, type ReactNode, use } from 'react'
import { Link } from '../ui/link'

/** Tailwind's `lg`. A narrower window has no room for a panel beside a list. */
const HAS_ROOM = '(width >= 64rem)'

/** Given around a list whose Trials open in a panel. */
export const OpenTrial = createContext<{ id: string | null; open: (id: string) => void } | null>(null)

/** Apart from which Trial it shows, so that a step does not draw the whole list again. */
export const HasPanel = createContext(false)

interface TrialLinkProps extends ComponentProps<typeof Link> {
  trialId: string
}

/** Leads to a Trial's page. Where there is a panel for it, a plain click opens the Trial there. */
export function TrialLink({ trialId, ...props }: TrialLinkProps): ReactNode {
  const panel = use(OpenTrial)
  function openInPanel(event: MouseEvent): void {
    const isPlain = !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey)
    if (!panel || !isPlain || !matchMedia(HAS_ROOM).matches) return
    event.preventDefault()
    panel.open(trialId)
  }
  return (
    <Link
      {...props}
      data-trial={trialId}
      aria-current={panel?.id === trialId || undefined}
      onClick={openInPanel}
    />
  )
}
