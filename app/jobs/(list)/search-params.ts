import {
  createLoader,
  createSerializer,
  type inferParserType,
  parseAsBoolean,
  parseAsString,
  parseAsStringLiteral,
} from 'nuqs/server'
import { pageParser, pageRequest } from '@/app/_lib/paging'
import { JOB_SORTS, JOB_STATES, type JobQuery, SORT_ORDERS } from '@/lib/domain/job/query'
import type { PageRequest } from '@/lib/store/page'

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

type JobsParams = inferParserType<typeof jobsParsers>

const serialize = createSerializer(jobsParsers)

export function jobsUrl(params: JobsParams): string {
  return serialize('/api/ui/jobs', params)
}

export function jobsRequest({ page, ...query }: JobsParams): PageRequest & JobQuery {
  return { ...query, ...pageRequest(page) }
}
