import { createLoader, createSerializer, type inferParserType } from 'nuqs/server'
import { pageParser } from '@/app/_lib/paging'

export const jobsParsers = { page: pageParser }
export const loadJobsParams = createLoader(jobsParsers)

const serialize = createSerializer(jobsParsers)

export function jobsUrl(params: inferParserType<typeof jobsParsers>): string {
  return serialize('/api/ui/jobs', params)
}
