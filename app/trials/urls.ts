import type { TrialExportFormat } from '@/lib/domain/export-formats'
import type { Sought } from '@/lib/domain/viewing/outline'
import type { SequenceRange } from '@/lib/domain/viewing/timeline'

export function trialUrl(trialId: string): string {
  return `/api/ui/trials/${trialId}`
}

/** All that a timeline reads. */
export interface TimelineUrls {
  records(range: SequenceRange): string
  record(sequence: number): string
  request(sequence: number, from: number): string
  artifact(path: string): string
}

function timelineUrls(base: string, artifactRoute: string): TimelineUrls {
  return {
    records: ({ from, to }) => `${base}/records?from=${from}&to=${to}`,
    record: (sequence) => `${base}/records/${sequence}`,
    request: (sequence, from) => `${base}/records/${sequence}/request?from=${from}`,
    artifact: (path) => `${base}/${artifactRoute}?${new URLSearchParams({ path })}`,
  }
}

/** A Trial's selected execution as a reviewer may read it. */
export function blindUrls(trialId: string): TimelineUrls & { field: (name: string) => string } {
  const base = `/api/ui/reviews/${trialId}`
  return { ...timelineUrls(base, 'image'), field: (name) => `${base}/field?name=${name}` }
}

export interface ExecutionUrls extends TimelineUrls {
  outline: string
  turns(from: number): string
  matches(sought: Sought, at: number): string
  preview(path: string): string
  calls(page: number): string
  exported(format: TrialExportFormat): string
  checks: string
}

export function executionUrls(trialId: string, executionId: number): ExecutionUrls {
  const base = `${trialUrl(trialId)}/executions/${executionId}`
  return {
    ...timelineUrls(base, 'artifact'),
    checks: `${base}/checks`,
    exported: (format) => `${trialUrl(trialId)}/export?format=${format}&execution=${executionId}`,
    calls: (page) => `${base}/calls?page=${page}`,
    preview: (path) => `${base}/preview?${new URLSearchParams({ path })}`,
    outline: `${base}/outline`,
    turns: (from) => `${base}/outline/turns?from=${from}`,
    matches: (sought, at) =>
      `${base}/matches?${new URLSearchParams({ at: String(at), ...(sought !== 'errors' && sought) })}`,
  }
}
