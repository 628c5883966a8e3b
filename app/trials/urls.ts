import type { SequenceRange } from '@/lib/domain/timeline'

export function trialUrl(trialId: string): string {
  return `/api/ui/trials/${trialId}`
}

export interface ExecutionUrls {
  records(range: SequenceRange): string
  record(sequence: number): string
  artifact(path: string): string
}

export function executionUrls(trialId: string, executionId: number): ExecutionUrls {
  const base = `${trialUrl(trialId)}/executions/${executionId}`
  return {
    records: ({ from, to }) => `${base}/records?from=${from}&to=${to}`,
    record: (sequence) => `${base}/records/${sequence}`,
    artifact: (path) => `${base}/artifact?${new URLSearchParams({ path })}`,
  }
}
