'use client'

import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { fetchJson } from '@/app/_lib/use-server-data'
import { MatchExcerpt } from '@/components/episode-nav/highlights'
import { PendingRecord, RecordRow } from '@/components/timeline/record-row'
import { type Steering, VirtualRecords } from '@/components/timeline/virtual-records'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import type { Excerpt } from '@/lib/domain/viewing/search'
import { useTimelineEntry } from './episode-reads'
import type { TimelineUrls } from './urls'

interface EpisodeTimelineProps {
  urls: TimelineUrls
  /** Raise it as a running execution grows. */
  recordCount: number
  /** The sequence to open at and highlight. */
  focused?: number | null
  /** Makes each record's number a button. */
  onFocus?: (sequence: number) => void
  steering?: Steering
  /** What a search found in the focused record. */
  excerpt?: Excerpt | null
}

export function FetchedRecord({
  sequence,
  timeline: { urls, recordCount, focused, onFocus },
}: {
  sequence: number
  timeline: EpisodeTimelineProps
}): ReactNode {
  const wholeUrl = urls.record(sequence)
  const [wantsWhole, setWantsWhole] = useState(false)
  const { entry, failed, retry } = useTimelineEntry(urls, sequence, recordCount)
  const whole = useQuery({
    queryKey: [wholeUrl],
    queryFn: ({ signal }) => fetchJson<EpisodeRecord>(wholeUrl, signal),
    enabled: wantsWhole,
    staleTime: Infinity,
  })

  if (!entry) return <PendingRecord sequence={sequence} failed={failed} onRetry={retry} />
  const shown = whole.data ? { ...entry, record: whole.data, cut_fields: [] } : entry
  return (
    <RecordRow
      entry={shown}
      wholeUrl={wholeUrl}
      focused={sequence === focused}
      onFocus={onFocus}
      onLoadWhole={() => (wantsWhole ? whole.refetch() : setWantsWhole(true))}
    />
  )
}

/** An execution's episode, read in pages as the window scrolls. It draws no frame: put it in a Card. */
export function EpisodeTimeline(timeline: EpisodeTimelineProps): ReactNode {
  const { urls, recordCount, focused = null, steering, excerpt } = timeline
  if (recordCount === 0) {
    return <p className="px-4 py-10 text-center text-muted">This execution has no episode records.</p>
  }
  return (
    <VirtualRecords key={urls.record(1)} count={recordCount} focused={focused} steering={steering}>
      {(sequence) => (
        <>
          {excerpt && sequence === focused && <MatchExcerpt excerpt={excerpt} />}
          <FetchedRecord sequence={sequence} timeline={timeline} />
        </>
      )}
    </VirtualRecords>
  )
}
