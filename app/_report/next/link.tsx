import type { ComponentProps, MouseEvent, ReactNode } from 'react'
import { fragmentOf, goTo, isInReport } from '../address'

// Takes the place of `next/link` in a report.

interface LinkProps extends ComponentProps<'a'> {
  href: string
  prefetch?: boolean
  scroll?: boolean
}

/** A link to what the report does not hold is text. One that offers grading is not drawn, since a file takes no grade. */
export default function Link({ href, prefetch, scroll, onClick, ...props }: LinkProps): ReactNode {
  if (href.startsWith('/reviews')) return null
  if (!isInReport(href)) {
    const className = props.className?.replace(/\S*hover:\S+/g, '')
    return <span {...props} data-unlinked role={props['aria-label'] && 'img'} className={className} />
  }
  function follow(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return
    event.preventDefault()
    goTo(href)
  }
  return <a {...props} href={fragmentOf(href)} onClick={follow} />
}

export function useLinkStatus(): { pending: boolean } {
  return { pending: false }
}
