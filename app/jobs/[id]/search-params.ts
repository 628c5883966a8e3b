import { createLoader, type inferParserType, parseAsString, parseAsStringLiteral } from 'nuqs/server'
import { pageParser } from '@/app/_lib/paging'
import { parseAsAttempt, trialQueryParsers } from '@/components/job/trial-query'
import { TASK_ORDERS } from '@/lib/domain/trial/filter'
import { JOB_TABS } from '@/lib/viewing/job-query'

export const jobParsers = {
  tab: parseAsStringLiteral(JOB_TABS),
  page: pageParser,
  ...trialQueryParsers,
  named: parseAsString,
  attempt: parseAsAttempt,
  order: parseAsStringLiteral(TASK_ORDERS),
}
export type JobParams = inferParserType<typeof jobParsers>

export const loadJobParams = createLoader(jobParsers)
