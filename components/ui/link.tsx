import NextLink from 'next/link'
import type { ComponentProps, ReactNode } from 'react'

/** Every page is made on request, so fetching ahead would cost two requests a link and bring none of its content. */
export function Link(props: Omit<ComponentProps<typeof NextLink>, 'prefetch'>): ReactNode {
  return <NextLink {...props} prefetch={false} />
}
