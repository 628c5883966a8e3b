import { partsInUse, type TrialFilter } from '@/lib/domain/trial/filter'

/** They keep a report small enough to mail, and quick to make and to open. */
export const REPORT_LIMITS = {
  trials: 2_000,
  transcripts: 500,
  /** Of all the transcripts, with their Tasks, results and images. */
  bytes: 12_000_000,
  /** Of one execution's records, and again of its images. */
  executionBytes: 1_500_000,
  pairs: 10,
  differences: 150,
  causes: 50,
  notes: 100,
}
export type ReportLimits = typeof REPORT_LIMITS

/** The ids of a report's elements. Each transcript is in one more, which has its Trial's id. */
export const REPORT_ROOT_ID = 'report'
export const REPORT_DATA_ID = 'report-data'

const FILTER_WORDS: Partial<Record<keyof TrialFilter, string>> = {
  agent: 'Agent',
  task: 'Task',
  stop: 'stop reason',
  failing: 'failing Verifier',
  awaiting: 'awaiting review',
  partly_judged: 'partly judged',
  disagree: 'on a Task whose Trials disagree',
  min: 'score at least',
  max: 'score at most',
  q: 'text',
}

/** Such as `Agent “gpt-5”, verdict “failed”`. Null for a filter that narrows nothing. */
export function describeFilter(filter: TrialFilter): string | null {
  const parts = partsInUse(filter).map((part) => {
    const [words, value] = [FILTER_WORDS[part] ?? part, filter[part]]
    if (value === true) return words
    return typeof value === 'number' ? `${words} ${value}` : `${words} “${value}”`
  })
  return parts.join(', ') || null
}
