'use client'

import { useQueryClient } from '@tanstack/react-query'
import { parseAsBoolean, useQueryState } from 'nuqs'
import { type ReactNode, useEffect, useState } from 'react'
import { useAddressOfRead, useRead } from '@/app/_lib/use-read'
import { ArtifactUrl } from '@/components/content/media'
import { AgentViewSwitch } from '@/components/timeline/agent-view-switch'
import { lastPageOf, WholeRequest } from '@/components/timeline/request'
import { TimelineContext } from '@/components/timeline/timeline-context'
import type { ModelCallRecord } from '@/lib/domain/trial/episode'
import { keyOfRead } from '@/lib/page-api/read'
import { pageOf, RECORDS_PER_PAGE } from '@/lib/viewing/timeline'
import type { TimelineReads } from './timeline-reads'

export function useAgentView(): [boolean, (on: boolean) => void] {
  return useQueryState('saw', parseAsBoolean.withDefault(false))
}

export function AgentViewControl(): ReactNode {
  const [on, setOn] = useAgentView()
  return <AgentViewSwitch on={on} onChange={setOn} />
}

/** A long request opens at its end, which is what the model answered, and the cheapest part to rebuild. */
function FetchedRequest({ call, reads }: { call: ModelCallRecord; reads: TimelineReads }): ReactNode {
  const [from, setFrom] = useState(lastPageOf(call))
  const addressOf = useAddressOfRead()
  const page = useRead(reads.request(call.sequence, from), { isFixed: true, showsRefusal: true })
  return (
    <WholeRequest
      call={call}
      page={page.data}
      failed={page.failure !== null}
      onRetry={page.refetch}
      onPage={setFrom}
      recordUrl={(sequence) => addressOf(reads.record(sequence))}
    />
  )
}

/** A full page's records never change, but a request that comes after it may yet hold its last observations. */
function useFreshDeliveries(reads: TimelineReads, recordCount: number): void {
  const client = useQueryClient()
  const lastFullPage = pageOf(recordCount - (recordCount % RECORDS_PER_PAGE), recordCount)
  const key = keyOfRead(reads.records(lastFullPage))
  useEffect(() => {
    return () => void client.invalidateQueries({ predicate: ({ queryHash }) => queryHash === key })
  }, [client, key, recordCount])
}

interface TimelineProviderProps {
  reads: TimelineReads
  /** Of an execution that may still grow. */
  recordCount?: number
  simulated?: boolean
  forReviewer?: boolean
  children: ReactNode
}

/** Gives the rows of a timeline their execution's images and requests. */
export function TimelineProvider({
  reads,
  recordCount = 0,
  simulated,
  forReviewer,
  children,
}: TimelineProviderProps): ReactNode {
  useFreshDeliveries(reads, recordCount)
  const addressOf = useAddressOfRead()
  const [agentView] = useAgentView()
  const drawRequest = (call: ModelCallRecord): ReactNode => <FetchedRequest call={call} reads={reads} />
  return (
    <TimelineContext value={{ simulated, forReviewer, agentView, drawRequest }}>
      <ArtifactUrl value={(path) => addressOf(reads.image(path))}>{children}</ArtifactUrl>
    </TimelineContext>
  )
}
