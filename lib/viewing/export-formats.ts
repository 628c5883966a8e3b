export const JOB_DOWNLOAD_FORMATS = ['zip', 'csv', 'jsonl', 'tasks', 'junit'] as const
export type JobDownloadFormat = (typeof JOB_DOWNLOAD_FORMATS)[number]

const ENDINGS: Record<string, string> = { tasks: '.tasks.jsonl', junit: '.xml' }

export function endingOf(format: JobDownloadFormat | 'html'): string {
  return ENDINGS[format] ?? `.${format}`
}

export const TRIAL_EXPORT_FORMATS = ['atif', 'record'] as const
export type TrialExportFormat = (typeof TRIAL_EXPORT_FORMATS)[number]
