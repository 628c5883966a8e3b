'use client'

import { Trash2, TriangleAlert } from 'lucide-react'
import { usePathname } from 'next/navigation'
import { type ReactNode, useEffect, useState } from 'react'
import { Button, ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { isTrialbookError, messageOf } from '@/lib/domain/errors'
import { request } from './_lib/request'
import { IDLE_POLL_MS } from './_lib/use-read'

function Deleted(): ReactNode {
  const title = usePathname().startsWith('/jobs/')
    ? 'This Job was deleted'
    : 'What this page showed was deleted'
  return (
    <EmptyState icon={Trash2} title={title} level={1}>
      <p>A Job’s Trials and reviews go with it. Only an export of it can bring it back.</p>
      <ButtonLink href="/jobs">See all Jobs</ButtonLink>
    </EmptyState>
  )
}

/** Next.js hides the message of an error on the server, so the server is asked whether its database is the trouble. */
export function Failed({ retry }: { retry: () => void }): ReactNode {
  const [outage, setOutage] = useState<string | null>(null)
  useEffect(() => {
    const check = (onHealthy?: () => void): Promise<unknown> =>
      request('/api/v1/health').then(onHealthy, (error: unknown) => setOutage(messageOf(error)))
    void check()
    const timer = setInterval(() => check(retry), IDLE_POLL_MS)
    return () => clearInterval(timer)
  }, [retry])
  return (
    <EmptyState icon={TriangleAlert} title="This page could not be shown" level={1}>
      <p>
        Nothing stored was changed. {outage ?? 'The terminal that runs the server has the cause.'} The page
        tries again by itself.
      </p>
      <Button onClick={retry}>Try now</Button>
    </EmptyState>
  )
}

export default function ErrorPage({ error, retry }: { error: Error; retry: () => void }): ReactNode {
  return isTrialbookError(error, 'not_found') ? <Deleted /> : <Failed retry={retry} />
}
