import { useQueryStates } from 'nuqs'
import { trialQueryParsers } from '@/components/job/trial-query'
import type { TrialQuery } from '@/lib/domain/trial/filter'
import type { JobTab } from '@/lib/viewing/job-query'
import { jobParsers } from './search-params'

/** The filter and the sort stay in the URL under other tabs, but only count where they can be seen. */
export function useShownFilter(firstTab: JobTab): TrialQuery {
  const [params] = useQueryStates(jobParsers)
  const tab = params.tab ?? firstTab
  const [inUrl] = useQueryStates(trialQueryParsers)
  return tab === 'trials' ? inUrl : tab === 'answers' ? { ...inUrl, sort: null } : {}
}
