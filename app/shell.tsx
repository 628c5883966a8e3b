'use client'

import type { ReactNode } from 'react'
import type { Theme } from '@/components/shell/theme'
import { TopBar } from '@/components/shell/top-bar'
import { useIsOffline } from './_lib/use-server-data'
import { useAwaitingCount } from './reviews/awaiting-count'

export function Shell({ theme, children }: { theme: Theme; children: ReactNode }): ReactNode {
  return (
    <>
      <TopBar theme={theme} offline={useIsOffline()} awaitingReview={useAwaitingCount() ?? 0} />
      <main className="mx-auto max-w-360 px-4 pt-6 pb-16 sm:px-6">{children}</main>
    </>
  )
}
