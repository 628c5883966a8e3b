import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { fetchJson, IDLE_POLL_MS } from '@/app/_lib/use-server-data'
import { pageOf, type TimelineEntry } from '@/lib/domain/timeline'
import type { ExecutionUrls } from './urls'

interface EntryRead {
  entry: TimelineEntry | undefined
  failed: boolean
  retry: () => void
}

/** Records are read by their numbers, so a lost connection can leave neither a gap nor a repeat. */
export function useTimelineEntry(urls: ExecutionUrls, sequence: number, recordCount: number): EntryRead {
  const url = urls.records(pageOf(sequence, recordCount))
  // Records never change, and the rows of one page share one request.
  const page = useQuery({
    queryKey: [url],
    queryFn: ({ signal }) => fetchJson<TimelineEntry[]>(url, signal),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.status === 'error' && IDLE_POLL_MS,
    staleTime: Infinity,
    gcTime: 30_000,
  })
  // The last page is read again as it grows. If that fails, what was drawn stays.
  const [last, setLast] = useState<TimelineEntry>()
  const entry = page.data?.find(({ record }) => record.sequence === sequence)
  if (entry && entry !== last) setLast(entry)
  return { entry: entry ?? last, failed: page.isError, retry: () => void page.refetch() }
}
