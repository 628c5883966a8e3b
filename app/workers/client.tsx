'use client'

import { ServerOff } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePageRead } from '@/app/_lib/use-read'
import { Card } from '@/components/ui/card'
import { Command } from '@/components/ui/copyable'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-header'
import { WorkersTable } from '@/components/workers/workers-table'
import { START_WORKER_COMMAND } from '@/lib/domain/job/queued-run'
import { read } from '@/lib/page-api/read'

export function WorkersClient(): ReactNode {
  const workers = usePageRead(read('workers', {}))
  return (
    <>
      <PageHeader trail={[{ label: 'Jobs', href: '/jobs' }]} title="Workers" />
      <Card>
        {workers.length > 0 ? (
          <WorkersTable workers={workers} />
        ) : (
          <EmptyState icon={ServerOff} title="No worker is running">
            <p>
              Workers play the Jobs that are started from the browser. Start one with this server’s settings
              and a copy of its evals:
            </p>
            <Command>{START_WORKER_COMMAND}</Command>
          </EmptyState>
        )}
      </Card>
    </>
  )
}
