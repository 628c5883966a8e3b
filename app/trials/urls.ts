import type { TrialExportFormat } from '@/lib/domain/export-formats'
import type { SequenceRange } from '@/lib/domain/timeline'

export function trialUrl(trialId: string): string {
  return `/api/ui/trials/${trialId}`
}

export interface ExecutionUrls {
  records(range: SequenceRange): string
  record(sequence: number): string
  artifact(path: string): string
  exported(format: TrialExportFormat): string
}

export function executionUrls(trialId: string, executionId: number): ExecutionUrls {
  const base = `${trialUrl(trialId)}/executions/${executionId}`
  return {
    records: ({ from, to }) => `${base}/records?from=${from}&to=${to}`,
    exported: (format) => `${trialUrl(trialId)}/export?format=${format}&execution=${executionId}`,
    record: (sequence) => `${base}/records/${sequence}`,
    artifact: (path) => `${base}/artifact?${new URLSearchParams({ path })}`,
  }
}
