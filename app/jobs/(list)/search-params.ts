import { createLoader, parseAsBoolean, parseAsString, parseAsStringLiteral } from 'nuqs/server'
import { pageParser } from '@/app/_lib/paging'
import { JOB_SORTS, JOB_STATES, SORT_ORDERS } from '@/lib/viewing/job-query'

export const jobsParsers = {
  q: parseAsString.withDefault(''),
  status: parseAsStringLiteral(JOB_STATES),
  source: parseAsString,
  tag: parseAsString,
  archived: parseAsBoolean.withDefault(false),
  sort: parseAsStringLiteral(JOB_SORTS).withDefault('started'),
  order: parseAsStringLiteral(SORT_ORDERS),
  page: pageParser,
}
export const loadJobsParams = createLoader(jobsParsers)
