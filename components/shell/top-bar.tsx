'use client'

import clsx from 'clsx'
import { WifiOff } from 'lucide-react'
import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import { formatCount } from '@/lib/values/format'
import { JumpButton } from './jump-button'
import type { Theme } from './theme'
import { ThemeSwitch } from './theme-switch'
import { useHoldsRole } from './viewer'

function NavLink({
  href,
  alsoFor = [],
  children,
}: {
  href: string
  alsoFor?: string[]
  children: ReactNode
}): ReactNode {
  const pathname = usePathname()
  const current = [href, ...alsoFor].some((start) => pathname.startsWith(start))
  return (
    <Link
      href={href}
      aria-current={current ? 'page' : undefined}
      className={clsx(
        'flex h-8 items-center gap-1.5 rounded-md px-1.5 font-medium sm:px-2.5',
        current ? 'bg-sunken text-ink' : 'text-muted hover:text-ink',
      )}
    >
      {children}
    </Link>
  )
}

export function CountBadge({ count }: { count: number }): ReactNode {
  if (count === 0) return null
  return (
    <span className="rounded-full bg-accent-soft px-1.5 text-xs text-accent tabular-nums">
      {formatCount(count)}
    </span>
  )
}

interface TopBarProps {
  theme: Theme
  /** Why the page has stopped being up to date. */
  staleReason: string | null
  reviewCount: ReactNode
  onJump: () => void
  children: ReactNode
}

export function TopBar({ theme, staleReason, reviewCount, onJump, children }: TopBarProps): ReactNode {
  const isMember = useHoldsRole('member')
  const isReviewer = useHoldsRole('reviewer')
  return (
    <header className="sticky top-0 z-30 h-12 border-b bg-surface">
      <div className="mx-auto flex h-full max-w-360 items-center gap-2 px-4 sm:gap-5 sm:px-6">
        <Link
          href={isMember ? '/jobs' : '/'}
          aria-label="Trialbook"
          className="flex shrink-0 items-center gap-2 font-semibold tracking-tight"
        >
          <span className="size-5 bg-[url(/icon.svg)]" />
          <span className={clsx(isMember && 'max-sm:hidden')}>Trialbook</span>
        </Link>
        {isReviewer && (
          <nav aria-label="Main" className="flex gap-0.5">
            {isMember && (
              <NavLink href="/jobs" alsoFor={['/trials', '/workers']}>
                Jobs
              </NavLink>
            )}
            <NavLink href="/reviews">Reviews{reviewCount}</NavLink>
            {isMember && <NavLink href="/compare">Compare</NavLink>}
          </nav>
        )}
        <div className="ml-auto flex min-w-0 items-center sm:gap-2">
          {staleReason && (
            <span
              role="status"
              title={staleReason}
              className="flex h-7 min-w-0 items-center gap-1.5 rounded-md bg-warn-soft px-2 text-warn"
            >
              <WifiOff className="size-4 shrink-0" />
              <span className="truncate max-md:sr-only">
                <span className="font-medium">Not up to date.</span> {staleReason}
              </span>
            </span>
          )}
          {isMember && <JumpButton onClick={onJump} />}
          <ThemeSwitch initial={theme} />
          {children}
        </div>
      </div>
    </header>
  )
}
