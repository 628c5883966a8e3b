export const JOB_DOWNLOAD_FORMATS = ['zip', 'csv', 'jsonl', 'tasks'] as const
export type JobDownloadFormat = (typeof JOB_DOWNLOAD_FORMATS)[number]

export function endingOf(format: JobDownloadFormat | 'html'): string {
  return format === 'tasks' ? '.tasks.jsonl' : `.${format}`
}

export const TRIAL_EXPORT_FORMATS = ['atif', 'record'] as const
export type TrialExportFormat = (typeof TRIAL_EXPORT_FORMATS)[number]
