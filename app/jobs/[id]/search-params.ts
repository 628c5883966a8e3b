import {
  createLoader,
  createSerializer,
  type inferParserType,
  parseAsString,
  parseAsStringLiteral,
} from 'nuqs/server'
import { pageParser } from '@/app/_lib/paging'
import { trialQueryParsers } from '@/components/job/trial-query'
import type { JobDownloadFormat } from '@/lib/domain/export-formats'
import { TASK_ORDERS, type TrialFilter } from '@/lib/domain/trial/filter'

export const jobParsers = {
  tab: parseAsStringLiteral([
    'tasks',
    'trials',
    'verifiers',
    'reviews',
    'spend',
    'events',
    'pins',
  ]).withDefault('tasks'),
  page: pageParser,
  ...trialQueryParsers,
  named: parseAsString,
  order: parseAsStringLiteral(TASK_ORDERS),
}
export type JobParams = inferParserType<typeof jobParsers>

export const loadJobParams = createLoader(jobParsers)

const serialize = createSerializer(jobParsers)

export function jobUrl(jobId: string): string {
  return `/api/ui/jobs/${jobId}`
}

export function overviewUrl(jobId: string): string {
  return `${jobUrl(jobId)}/overview`
}

export function exportUrl(jobId: string, format: JobDownloadFormat, filter: TrialFilter = {}): string {
  return serialize(`${jobUrl(jobId)}/export?format=${format}`, filter)
}

export function auditUrl(jobId: string, filter: TrialFilter): string {
  return serialize(`${jobUrl(jobId)}/audit`, filter)
}

export function tabUrl(jobId: string, params: JobParams): string {
  return serialize(`${jobUrl(jobId)}/tab`, params)
}
