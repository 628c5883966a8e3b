'use client'

import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { NuqsAdapter } from 'nuqs/adapters/next/app'
import { type ReactNode, useState } from 'react'
import { type Viewer, ViewerContext } from '@/components/shell/viewer'

function createQueryClient(): QueryClient {
  // The server is usually on this machine, so the browser's idea of "offline" must not pause anything.
  return new QueryClient({
    defaultOptions: { queries: { networkMode: 'always' }, mutations: { networkMode: 'always' } },
  })
}

export function Providers({ viewer, children }: { viewer: Viewer; children: ReactNode }): ReactNode {
  const [queryClient] = useState(createQueryClient)
  return (
    <QueryClientProvider client={queryClient}>
      <ViewerContext value={viewer}>
        <NuqsAdapter>{children}</NuqsAdapter>
      </ViewerContext>
    </QueryClientProvider>
  )
}
