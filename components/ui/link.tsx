'use client'

import NextLink, { useLinkStatus } from 'next/link'
import { useRouter as useNextRouter } from 'next/navigation'
import type { ComponentProps, ReactNode } from 'react'
import { inProject } from '@/lib/viewing/project-address'
import { useProjectId } from '../shell/viewer'

/** Grows under the top bar while the link's page is on its way. It starts late, so a quick page shows none. */
function LoadingBar(): ReactNode {
  return (
    useLinkStatus().pending && (
      <span
        data-loading
        className="pointer-events-none fixed top-12 left-0 z-40 h-0.5 w-11/12 animate-loading bg-accent"
      />
    )
  )
}

/**
 * A link within this tab's project. Every page is made on request, so fetching ahead would cost two requests a link and
 * bring none of its content.
 */
export function Link({
  href,
  children,
  ...props
}: Omit<ComponentProps<typeof NextLink>, 'prefetch' | 'href'> & { href: string }): ReactNode {
  return (
    <NextLink {...props} href={inProject(href, useProjectId())} prefetch={false}>
      {children}
      <LoadingBar />
    </NextLink>
  )
}

/** Next.js's router, within this tab's project. */
export function useRouter(): Pick<ReturnType<typeof useNextRouter>, 'push' | 'replace' | 'refresh'> {
  const router = useNextRouter()
  const projectId = useProjectId()
  return {
    push: (href, options) => router.push(inProject(href, projectId), options),
    replace: (href, options) => router.replace(inProject(href, projectId), options),
    refresh: () => router.refresh(),
  }
}
