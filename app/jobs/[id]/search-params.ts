import {
  createLoader,
  createSerializer,
  type inferParserType,
  parseAsBoolean,
  parseAsString,
  parseAsStringLiteral,
} from 'nuqs/server'
import { pageParser } from '@/app/_lib/paging'
import { VERDICTS } from '@/lib/domain/assessment'
import { STOP_REASONS } from '@/lib/domain/execution'
import type { JobDownloadFormat } from '@/lib/domain/export-formats'
import type { TrialFilter } from '@/lib/domain/trial-filter'

export const jobParsers = {
  tab: parseAsStringLiteral(['tasks', 'trials', 'events', 'pins']).withDefault('tasks'),
  page: pageParser,
  agent: parseAsString,
  task: parseAsString,
  verdict: parseAsStringLiteral(VERDICTS),
  stop: parseAsStringLiteral(STOP_REASONS),
  retried: parseAsBoolean,
}
export type JobParams = inferParserType<typeof jobParsers>

export const loadJobParams = createLoader(jobParsers)

const serialize = createSerializer(jobParsers)

export function jobUrl(jobId: string): string {
  return `/api/ui/jobs/${jobId}`
}

export function exportUrl(jobId: string, format: JobDownloadFormat, filter: TrialFilter = {}): string {
  return serialize(`${jobUrl(jobId)}/export?format=${format}`, filter)
}

export function tabUrl(jobId: string, params: JobParams): string {
  return serialize(`${jobUrl(jobId)}/tab`, params)
}
