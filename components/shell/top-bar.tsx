'use client'

import clsx from 'clsx'
import { WifiOff } from 'lucide-react'
import Link from 'next/link'
import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'
import { formatCount } from '@/lib/domain/format'
import { JumpButton } from './jump-button'
import type { Theme } from './theme'
import { ThemeSwitch } from './theme-switch'

function NavLink({
  href,
  alsoFor,
  children,
}: {
  href: string
  alsoFor?: string
  children: ReactNode
}): ReactNode {
  const pathname = usePathname()
  const current = pathname.startsWith(href) || (alsoFor !== undefined && pathname.startsWith(alsoFor))
  return (
    <Link
      href={href}
      aria-current={current ? 'page' : undefined}
      className={clsx(
        'flex h-8 items-center gap-1.5 rounded-md px-2.5 font-medium',
        current ? 'bg-sunken text-ink' : 'text-muted hover:text-ink',
      )}
    >
      {children}
    </Link>
  )
}

interface TopBarProps {
  theme: Theme
  offline: boolean
  awaitingReview: number
  onJump: () => void
}

export function TopBar({ theme, offline, awaitingReview, onJump }: TopBarProps): ReactNode {
  return (
    <header className="sticky top-0 z-30 h-12 border-b bg-surface">
      <div className="mx-auto flex h-full max-w-360 items-center gap-2 px-4 sm:gap-5 sm:px-6">
        <Link
          href="/jobs"
          aria-label="Trialbook"
          className="flex shrink-0 items-center gap-2 font-semibold tracking-tight"
        >
          <span className="size-5 bg-[url(/icon.svg)]" />
          <span className="max-sm:hidden">Trialbook</span>
        </Link>
        <nav aria-label="Main" className="flex gap-0.5">
          <NavLink href="/jobs" alsoFor="/trials">
            Jobs
          </NavLink>
          <NavLink href="/reviews">
            Reviews
            {awaitingReview > 0 && (
              <span className="rounded-full bg-accent-soft px-1.5 text-xs text-accent tabular-nums">
                {formatCount(awaitingReview)}
              </span>
            )}
          </NavLink>
          <NavLink href="/compare">Compare</NavLink>
        </nav>
        <div className="ml-auto flex items-center sm:gap-2">
          {offline && (
            <span role="status" className="flex items-center gap-1.5 text-warn">
              <WifiOff className="size-4 shrink-0" />
              <span className="max-md:sr-only">Not updating: check that the server is running</span>
            </span>
          )}
          <JumpButton onClick={onJump} />
          <ThemeSwitch initial={theme} />
        </div>
      </div>
    </header>
  )
}
