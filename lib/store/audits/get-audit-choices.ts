import type { LeftOut } from '@/lib/domain/reviews/audit-request'
import type { TrialFilter } from '@/lib/domain/trial/filter'
import { resolveFilter } from '../causes/get-causes'
import { findJob } from '../jobs/job-row'
import type { Store } from '../store'
import { listRubricChoices, type RubricChoice } from './rubrics'
import { surveyTrials } from './survey-trials'

export interface AuditChoices {
  matching: number
  sendable: number
  left_out: LeftOut
  rubrics: RubricChoice[]
}

/** What a person needs to know before they send the matching Trials to review. */
export async function getAuditChoices(
  store: Store,
  jobId: string,
  filter: TrialFilter,
): Promise<AuditChoices> {
  const { id, plan } = await findJob(store, jobId)
  const { matching, sendable, left_out } = await surveyTrials(
    store.db,
    id,
    await resolveFilter(store, id, filter),
  )
  return { matching, sendable: sendable.length, left_out, rubrics: await listRubricChoices(store, plan) }
}
