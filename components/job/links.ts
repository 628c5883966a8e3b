import type { TrialFilter } from '@/lib/domain/trial-filter'

/** The Job page, showing the Trials that match. */
export function trialsHref(jobId: string, filter: TrialFilter): string {
  const query = new URLSearchParams({ tab: 'trials' })
  for (const [key, value] of Object.entries(filter)) if (value) query.set(key, String(value))
  return `/jobs/${jobId}?${query}`
}
