'use client'

import { ChevronLeft, ChevronRight } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { Button, ButtonLink } from './button'
import { useRouter } from './link'

const SIDES = {
  previous: { word: 'Previous', key: '[', Icon: ChevronLeft },
  next: { word: 'Next', key: ']', Icon: ChevronRight },
}

interface StepLinkProps {
  side: keyof typeof SIDES
  /** What the list holds. */
  noun: string
  to: { href: string; name: string } | null
}

/** Leads to the page before or after this one in a list, also by the keys [ and ]. */
export function StepLink({ side, noun, to }: StepLinkProps): ReactNode {
  const { word, key, Icon } = SIDES[side]
  const href = to?.href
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
  const label = `${word} ${noun}`
  const shared = { variant: 'quiet', 'aria-label': label, children: <Icon className="size-4" /> } as const
  if (!to) return <Button {...shared} disabled />
  return (
    <ButtonLink {...shared} href={to.href} title={`${label} (${key}): ${to.name}`} aria-keyshortcuts={key} />
  )
}
