'use client'

import type { ReactNode } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { Warning } from '@/components/compare/verdicts/verdicts'
import { VIEWS_ID } from '@/components/job/links'
import { Link } from '@/components/ui/link'
import { read } from '@/lib/page-api/read'
import { countOf } from '@/lib/values/format'

interface TestsNotRunProps {
  job: { id: string; label: string }
  version: number
}

/** It takes every Trial of the Job to work out, so the page does not wait for it. */
export function TestsNotRun({ job, version }: TestsNotRunProps): ReactNode {
  const { data } = useRead(read('mainCauses', { job_id: job.id }), { version, showsRefusal: true })
  const trials = data?.without_suspects.reduce((sum, each) => sum + each.trials, 0)
  if (!trials) return null
  return (
    <Warning>
      In{' '}
      <Link href={`/jobs/${job.id}?tab=causes#${VIEWS_ID}`} className="link">
        {countOf(trials, 'Trial')} of {job.label}
      </Link>
      , the tests seem not to have run.
    </Warning>
  )
}
