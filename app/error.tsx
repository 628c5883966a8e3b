'use client'

import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export default function ErrorPage(): ReactNode {
  return (
    <EmptyState icon={TriangleAlert} title="This page could not be shown" level={1}>
      <p>Nothing stored was changed. The terminal that runs the server has the cause.</p>
      <Button onClick={() => window.location.reload()}>Try again</Button>
    </EmptyState>
  )
}
