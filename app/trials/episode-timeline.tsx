'use client'

import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { fetchJson } from '@/app/_lib/use-server-data'
import { PendingRecord, RecordRow } from '@/components/timeline/record-row'
import { VirtualRecords } from '@/components/timeline/virtual-records'
import { blindRecord } from '@/lib/domain/blind'
import type { EpisodeRecord } from '@/lib/domain/episode'
import { pageOf, type TimelineEntry } from '@/lib/domain/timeline'
import { executionUrls } from './urls'

interface EpisodeTimelineProps {
  trialId: string
  executionId: number
  /** Raise it as a running execution grows. */
  recordCount: number
  /** The sequence to open at and highlight. */
  focused?: number | null
  /** Makes each record's number a button. */
  onFocus?: (sequence: number) => void
  /** For a reviewer: draws no model, usage, reward or `info`. */
  blind?: boolean
}

function FetchedRecord({
  sequence,
  timeline: { trialId, executionId, recordCount, focused, onFocus, blind },
}: {
  sequence: number
  timeline: EpisodeTimelineProps
}): ReactNode {
  const urls = executionUrls(trialId, executionId)
  const pageUrl = urls.records(pageOf(sequence, recordCount))
  const wholeUrl = urls.record(sequence)
  const [wantsWhole, setWantsWhole] = useState(false)
  // Records never change, and the rows of one page share one request.
  const page = useQuery({
    queryKey: [pageUrl],
    queryFn: ({ signal }) => fetchJson<TimelineEntry[]>(pageUrl, signal),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 30_000,
  })
  const whole = useQuery({
    queryKey: [wholeUrl],
    queryFn: ({ signal }) => fetchJson<EpisodeRecord>(wholeUrl, signal),
    enabled: wantsWhole,
    staleTime: Infinity,
  })

  const entry = page.data?.find(({ record }) => record.sequence === sequence)
  if (!entry)
    return <PendingRecord sequence={sequence} failed={page.isError} onRetry={() => page.refetch()} />
  const shown = whole.data ? { ...entry, record: whole.data, cut_fields: [] } : entry
  return (
    <RecordRow
      entry={blind ? { ...shown, record: blindRecord(shown.record) } : shown}
      wholeUrl={wholeUrl}
      focused={sequence === focused}
      onFocus={onFocus}
      onLoadWhole={() => (wantsWhole ? whole.refetch() : setWantsWhole(true))}
    />
  )
}

/** An execution's episode, read in pages as the window scrolls. It draws no frame: put it in a Card. */
export function EpisodeTimeline(timeline: EpisodeTimelineProps): ReactNode {
  const { trialId, executionId, recordCount, focused = null } = timeline
  if (recordCount === 0) {
    return <p className="px-4 py-10 text-center text-muted">This execution has no episode records.</p>
  }
  return (
    <VirtualRecords key={`${trialId}/${executionId}`} count={recordCount} focused={focused}>
      {(sequence) => <FetchedRecord sequence={sequence} timeline={timeline} />}
    </VirtualRecords>
  )
}
