'use client'

import NextLink, { useLinkStatus } from 'next/link'
import type { ComponentProps, ReactNode } from 'react'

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

/** Every page is made on request, so fetching ahead would cost two requests a link and bring none of its content. */
export function Link({ children, ...props }: Omit<ComponentProps<typeof NextLink>, 'prefetch'>): ReactNode {
  return (
    <NextLink {...props} prefetch={false}>
      {children}
      <LoadingBar />
    </NextLink>
  )
}
