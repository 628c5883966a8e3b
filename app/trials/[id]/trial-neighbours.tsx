'use client'

import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { trialQueryParsers } from '@/components/job/trial-query'
import { TrialStepper } from '@/components/job/trials/trial-stepper'
import type { TrialDetail } from '@/lib/page-api/answers'
import { read } from '@/lib/page-api/read'

export function TrialNeighbours({ trial }: Pick<TrialDetail, 'trial'>): ReactNode {
  const [query] = useQueryStates(trialQueryParsers)
  const { data } = useRead(read('neighbours', { ...query, trial_id: trial.id }), { pollMs: () => false })
  return data && <TrialStepper jobId={trial.job_id} query={query} neighbours={data} />
}
