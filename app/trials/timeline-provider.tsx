'use client'

import { keepPreviousData, useQuery, useQueryClient } from '@tanstack/react-query'
import { parseAsBoolean, useQueryState } from 'nuqs'
import { type ReactNode, useEffect, useState } from 'react'
import { fetchJson } from '@/app/_lib/use-server-data'
import { ArtifactUrl } from '@/components/content/media'
import { AgentViewSwitch } from '@/components/timeline/agent-view-switch'
import { lastPageOf, WholeRequest } from '@/components/timeline/request'
import { TimelineContext } from '@/components/timeline/timeline-context'
import type { ModelCallRecord } from '@/lib/domain/trial/episode'
import { pageOf, RECORDS_PER_PAGE, type RequestPage } from '@/lib/domain/viewing/timeline'
import type { TimelineUrls } from './urls'

export function useAgentView(): [boolean, (on: boolean) => void] {
  return useQueryState('saw', parseAsBoolean.withDefault(false))
}

export function AgentViewControl(): ReactNode {
  const [on, setOn] = useAgentView()
  return <AgentViewSwitch on={on} onChange={setOn} />
}

/** A long request opens at its end, which is what the model answered, and the cheapest part to rebuild. */
function FetchedRequest({ call, urls }: { call: ModelCallRecord; urls: TimelineUrls }): ReactNode {
  const [from, setFrom] = useState(lastPageOf(call))
  const url = urls.request(call.sequence, from)
  const page = useQuery({
    queryKey: [url],
    queryFn: ({ signal }) => fetchJson<RequestPage>(url, signal),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  })
  return (
    <WholeRequest
      call={call}
      page={page.data}
      failed={page.isError}
      onRetry={() => page.refetch()}
      onPage={setFrom}
      recordUrl={urls.record}
    />
  )
}

/** A full page's records never change, but a request that comes after it may yet hold its last observations. */
function useFreshDeliveries(urls: TimelineUrls, recordCount: number): void {
  const client = useQueryClient()
  const lastFullPage = urls.records(pageOf(recordCount - (recordCount % RECORDS_PER_PAGE), recordCount))
  useEffect(() => {
    return () => void client.invalidateQueries({ queryKey: [lastFullPage] })
  }, [client, lastFullPage, recordCount])
}

interface TimelineProviderProps {
  urls: TimelineUrls
  /** Of an execution that may still grow. */
  recordCount?: number
  simulated?: boolean
  children: ReactNode
}

/** Gives the rows of a timeline their execution's images and requests. */
export function TimelineProvider({
  urls,
  recordCount = 0,
  simulated,
  children,
}: TimelineProviderProps): ReactNode {
  useFreshDeliveries(urls, recordCount)
  const [agentView] = useAgentView()
  const drawRequest = (call: ModelCallRecord): ReactNode => <FetchedRequest call={call} urls={urls} />
  return (
    <TimelineContext value={{ simulated, agentView, drawRequest }}>
      <ArtifactUrl value={urls.artifact}>{children}</ArtifactUrl>
    </TimelineContext>
  )
}
