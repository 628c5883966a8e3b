'use client'

import { TriangleAlert } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

/** Next.js hides a thrown error's message, so the server is asked whether its database is the trouble. */
async function findOutage(): Promise<string | null> {
  const health = (await (await fetch('/api/v1/health')).json()) as { detail?: string }
  return health.detail ?? null
}

export default function ErrorPage(): ReactNode {
  const [outage, setOutage] = useState<string | null>(null)
  useEffect(() => void findOutage().then(setOutage, () => {}), [])
  return (
    <EmptyState icon={TriangleAlert} title="This page could not be shown" level={1}>
      <p>Nothing stored was changed. {outage ?? 'The terminal that runs the server has the cause.'}</p>
      <Button onClick={() => window.location.reload()}>Try again</Button>
    </EmptyState>
  )
}
