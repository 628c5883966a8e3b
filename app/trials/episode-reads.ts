import {
  environmentManager,
  keepPreviousData,
  useQuery,
  useQueryClient,
  type UseQueryResult,
} from '@tanstack/react-query'
import { useState } from 'react'
import { fetchJson, IDLE_POLL_MS, type Preloaded } from '@/app/_lib/use-server-data'
import { parseJson } from '@/lib/domain/values/json'
import { pageOf, type TimelineEntry } from '@/lib/domain/viewing/timeline'
import type { TimelineUrls } from './urls'

/**
 * Records never change, so an answer holds until its `version` does, and all who ask share one request.
 * A read that fails is tried until the server is back. A null URL reads nothing.
 */
export function useEpisodeRead<Data>(url: string | null, version?: number): UseQueryResult<Data> {
  return useQuery({
    queryKey: [url, version],
    queryFn: ({ signal }) => fetchJson<Data>(url ?? '', signal),
    enabled: url !== null,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.status === 'error' && IDLE_POLL_MS,
    staleTime: Infinity,
    // On the server, the timer would hold on to a page's records long after the page was sent.
    gcTime: environmentManager.isServer() ? Infinity : 30_000,
  })
}

/** Answers a read with the JSON that the server component brought, in time for the first paint. */
export function usePreloadedRead(preloaded: Preloaded<string> | null): void {
  const client = useQueryClient()
  useState(() => preloaded && client.setQueryData([preloaded.url, undefined], parseJson(preloaded.data)))
}

interface EntryRead {
  entry: TimelineEntry | undefined
  failed: boolean
  retry: () => void
}

/** Records are read by their numbers, so a lost connection can leave neither a gap nor a repeat. */
export function useTimelineEntry(urls: TimelineUrls, sequence: number, recordCount: number): EntryRead {
  const page = useEpisodeRead<TimelineEntry[]>(urls.records(pageOf(sequence, recordCount)))
  // The last page is read again as it grows. If that fails, what was drawn stays.
  const [last, setLast] = useState<TimelineEntry>()
  const entry = page.data?.find(({ record }) => record.sequence === sequence)
  if (entry && entry !== last) setLast(entry)
  return { entry: entry ?? last, failed: page.isError, retry: () => void page.refetch() }
}
