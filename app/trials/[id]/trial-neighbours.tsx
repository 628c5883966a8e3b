'use client'

import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { useServerData } from '@/app/_lib/use-server-data'
import { TrialStepper } from '@/components/job/trials/trial-stepper'
import { trialQueryParsers, withTrialQuery } from '@/components/job/trial-query'
import type { Neighbours } from '@/lib/store/trials/get-neighbours'
import type { StoredTrial } from '@/lib/store/trials/trial-row'
import { trialUrl } from '../urls'

export function TrialNeighbours({ trial }: { trial: StoredTrial }): ReactNode {
  const [query] = useQueryStates(trialQueryParsers)
  const neighbours = useServerData<Neighbours>(withTrialQuery(`${trialUrl(trial.id)}/neighbours`, query), {})
  return neighbours && <TrialStepper jobId={trial.job_id} query={query} neighbours={neighbours} />
}
