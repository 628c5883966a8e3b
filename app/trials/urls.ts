import type { TrialExportFormat } from '@/lib/domain/export-formats'
import type { Sought } from '@/lib/domain/viewing/outline'
import type { SequenceRange } from '@/lib/domain/viewing/timeline'

export function trialUrl(trialId: string): string {
  return `/api/ui/trials/${trialId}`
}

export interface ExecutionUrls {
  records(range: SequenceRange): string
  record(sequence: number): string
  outline: string
  turns(from: number): string
  matches(sought: Sought, at: number): string
  artifact(path: string): string
  request(sequence: number, from: number): string
  preview(path: string): string
  calls(page: number): string
  exported(format: TrialExportFormat): string
  checks: string
}

export function executionUrls(trialId: string, executionId: number): ExecutionUrls {
  const base = `${trialUrl(trialId)}/executions/${executionId}`
  return {
    checks: `${base}/checks`,
    records: ({ from, to }) => `${base}/records?from=${from}&to=${to}`,
    exported: (format) => `${trialUrl(trialId)}/export?format=${format}&execution=${executionId}`,
    record: (sequence) => `${base}/records/${sequence}`,
    calls: (page) => `${base}/calls?page=${page}`,
    preview: (path) => `${base}/preview?${new URLSearchParams({ path })}`,
    request: (sequence, from) => `${base}/records/${sequence}/request?from=${from}`,
    outline: `${base}/outline`,
    turns: (from) => `${base}/outline/turns?from=${from}`,
    matches: (sought, at) =>
      `${base}/matches?${new URLSearchParams({ at: String(at), ...(sought !== 'errors' && sought) })}`,
    artifact: (path) => `${base}/artifact?${new URLSearchParams({ path })}`,
  }
}
