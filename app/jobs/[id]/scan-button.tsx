'use client'

import { lazy, type ReactNode, Suspense, useState } from 'react'
import { Button } from '@/components/ui/button'
import type { JobTab } from '@/lib/viewing/job-query'
import { useShownFilter } from './use-shown-filter'

const ScanDialog = lazy(async () => ({ default: (await import('./scan-dialog')).ScanDialog }))

export function ScanButton({ jobId, firstTab }: { jobId: string; firstTab: JobTab }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const { sort, ...filter } = useShownFilter(firstTab)
  return (
    <>
      <Button onClick={() => setOpen(true)}>Scan</Button>
      <Suspense>
        {isOpen && <ScanDialog jobId={jobId} filter={filter} onClose={() => setOpen(false)} />}
      </Suspense>
    </>
  )
}
