'use client'

import dynamic from 'next/dynamic'
import { type ReactNode, useEffect, useState } from 'react'
import { AccountMenu } from '@/components/shell/account-menu'
import { projectCookie } from '@/components/shell/project-cookie'
import type { Theme } from '@/components/shell/theme'
import { CountBadge, TopBar } from '@/components/shell/top-bar'
import { useHoldsRole, useViewer } from '@/components/shell/viewer'
import type { Destinations } from '@/lib/store/jobs/find-destinations'
import { postForm } from './(account)/post-form'
import { projectAddress } from './_lib/addresses'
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

function AwaitingCount(): ReactNode {
  return <CountBadge count={useAwaitingCount() ?? 0} />
}

/** Tabs share the cookie, so the one in front takes it back for the project that it shows. */
function useProjectOfThisTab(): void {
  const { projects, project } = useViewer()
  const id = projects.length > 1 && project?.id
  useEffect(() => {
    if (!id) return
    const takeBack = (): string => (document.cookie = projectCookie(id))
    window.addEventListener('focus', takeBack)
    return () => window.removeEventListener('focus', takeBack)
  }, [id])
}

export function Shell({ theme, children }: { theme: Theme; children: ReactNode }): ReactNode {
  const [isPaletteOpen, setPaletteOpen] = useState(false)
  const isMember = useHoldsRole('member')
  useProjectOfThisTab()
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
        reviewCount={<AwaitingCount />}
        onJump={() => setPaletteOpen(true)}
      >
        <AccountMenu
          hrefOfProject={projectAddress}
          onSignOut={() => void postForm('sign-out', {}, '/sign-in')}
        />
      </TopBar>
      <main className="mx-auto max-w-360 px-4 pt-6 pb-16 sm:px-6">{children}</main>
      <LeftUnsavedNotice />
      {isPaletteOpen && isMember && (
        <CommandPalette find={findDestinations} onClose={() => setPaletteOpen(false)} />
      )}
    </>
  )
}
