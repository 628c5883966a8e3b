'use client'

import type { ReactNode } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { TestsNotRunWarning } from '@/components/compare/verdicts/verdicts'
import { read } from '@/lib/page-api/read'

interface TestsNotRunProps {
  job: { id: string; label: string }
  version: number
}

/** It takes every Trial of the Job to work out, so the page does not wait for it. */
export function TestsNotRun({ job, version }: TestsNotRunProps): ReactNode {
  const { data } = useRead(read('mainCauses', { job_id: job.id }), { version, showsRefusal: true })
  return <TestsNotRunWarning job={job} causes={data} />
}
