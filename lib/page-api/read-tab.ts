import { z } from 'zod'
import { TASK_ORDERS } from '@/lib/domain/trial/filter'
import type { AuditSummary } from '@/lib/results/audit-summary'
import type { Agreement } from '@/lib/results/schemas/reviews'
import type { Choice } from '@/lib/results/trial-kinds'
import type { VerifierMeans } from '@/lib/results/verifier-means'
import { getAgreement } from '@/lib/store/agreement/get-agreement'
import { getAuditResults } from '@/lib/store/audits/get-audit-results'
import { getVerifierMeans } from '@/lib/store/jobs/get-verifier-means'
import { findJob } from '@/lib/store/jobs/job-row'
import { listEvents, type LoggedEvent } from '@/lib/store/jobs/list-events'
import { countTaskTags, listTaskRows, type TaskRow } from '@/lib/store/jobs/list-task-rows'
import type { Page } from '@/lib/store/page'
import type { Store } from '@/lib/store/store'
import { type BrowsedTrials, browseTrials } from '@/lib/store/trials/list-trials'
import { JOB_TABS } from '@/lib/viewing/job-query'
import { optionalText, pageNumber, trialQuery } from './inputs'
import { pageRequest } from './paging'

export const tabQuery = trialQuery.extend({
  tab: z.enum(JOB_TABS),
  page: pageNumber,
  named: optionalText,
  order: z.enum(TASK_ORDERS).nullish(),
})

type TabData =
  | ({ tab: 'tasks'; tags: Choice[] } & Page<TaskRow>)
  | ({ tab: 'trials' } & BrowsedTrials)
  | { tab: 'verifiers'; means: VerifierMeans[] }
  | { tab: 'reviews'; audits: AuditSummary[]; agreement: Agreement[] }
  | { tab: 'spend' }
  | ({ tab: 'events' } & Page<LoggedEvent>)
  | ({ tab: 'pins' } & Page<TaskRow>)

/** The rows under the tab that the URL names. */
export async function readTab(
  store: Store,
  jobId: string,
  { tab, page, ...query }: z.output<typeof tabQuery>,
): Promise<TabData> {
  const { id } = await findJob(store, jobId)
  const request = pageRequest(page)
  switch (tab) {
    case 'tasks':
      return {
        tab,
        tags: await countTaskTags(store, id),
        ...(await listTaskRows(store, id, { ...request, ...query })),
      }
    case 'trials':
      return { tab, ...(await browseTrials(store, id, { ...request, ...query })) }
    case 'verifiers':
      return { tab, means: await getVerifierMeans(store, id) }
    case 'reviews':
      return { tab, audits: await getAuditResults(store, id), agreement: await getAgreement(store, id) }
    case 'spend':
      return { tab }
    case 'events':
      return { tab, ...(await listEvents(store, id, request)) }
    case 'pins':
      return { tab, ...(await listTaskRows(store, id, request)) }
  }
}
