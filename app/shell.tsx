'use client'

import dynamic from 'next/dynamic'
import { type ReactNode, useEffect, useState } from 'react'
import type { Theme } from '@/components/shell/theme'
import { TopBar } from '@/components/shell/top-bar'
import type { Destinations } from '@/lib/store/jobs/find-destinations'
import { fetchJson, useIsOffline } from './_lib/use-server-data'
import { useAwaitingCount } from './reviews/awaiting-count'
import { LeftUnsavedNotice } from './reviews/left-unsaved-notice'

const CommandPalette = dynamic(
  () => import('@/components/shell/command-palette').then((module) => module.CommandPalette),
  { ssr: false },
)

function findDestinations(q: string): Promise<Destinations> {
  return fetchJson(`/api/ui/destinations?${new URLSearchParams({ q })}`)
}

export function Shell({ theme, children }: { theme: Theme; children: ReactNode }): ReactNode {
  const [isPaletteOpen, setPaletteOpen] = useState(false)
  useEffect(() => {
    function togglePalette(event: KeyboardEvent): void {
      if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.key.toLowerCase() !== 'k') return
      event.preventDefault()
      setPaletteOpen((isOpen) => !isOpen)
    }
    window.addEventListener('keydown', togglePalette, true)
    return () => window.removeEventListener('keydown', togglePalette, true)
  }, [])
  return (
    <>
      <TopBar
        theme={theme}
        offline={useIsOffline()}
        awaitingReview={useAwaitingCount() ?? 0}
        onJump={() => setPaletteOpen(true)}
      />
      <main className="mx-auto max-w-360 px-4 pt-6 pb-16 sm:px-6">{children}</main>
      <LeftUnsavedNotice />
      {isPaletteOpen && <CommandPalette find={findDestinations} onClose={() => setPaletteOpen(false)} />}
    </>
  )
}
