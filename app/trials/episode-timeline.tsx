'use client'

import { type ReactNode, useState } from 'react'
import { useAddressOfRead, useRead } from '@/app/_lib/use-read'
import { MatchExcerpt } from '@/components/episode-nav/highlights'
import { PendingRecord, RecordRow } from '@/components/timeline/record-row'
import { type ScrollControl, VirtualRecords } from '@/components/timeline/virtual-records'
import { keyOfRead } from '@/lib/page-api/read'
import type { Excerpt } from '@/lib/viewing/search'
import { type TimelineReads, useTimelineEntry } from './timeline-reads'

interface EpisodeTimelineProps {
  reads: TimelineReads
  /** Raise it as a running execution grows. */
  recordCount: number
  /** The sequence to open at and highlight. */
  focused?: number | null
  /** Makes each record's number a button. */
  onFocus?: (sequence: number) => void
  scrollControl?: ScrollControl
  /** What a search found in the focused record. */
  excerpt?: Excerpt | null
}

export function FetchedRecord({
  sequence,
  timeline: { reads, recordCount, focused, onFocus },
}: {
  sequence: number
  timeline: EpisodeTimelineProps
}): ReactNode {
  const addressOf = useAddressOfRead()
  const [wantsWhole, setWantsWhole] = useState(false)
  const { entry, failed, retry } = useTimelineEntry(reads, sequence, recordCount)
  const whole = useRead(wantsWhole ? reads.record(sequence) : null, { isFixed: true })

  if (!entry) return <PendingRecord sequence={sequence} failed={failed} onRetry={retry} />
  const shown = whole.data ? { ...entry, record: whole.data, cut_fields: [] } : entry
  return (
    <RecordRow
      entry={shown}
      wholeUrl={addressOf(reads.record(sequence))}
      focused={sequence === focused}
      onFocus={onFocus}
      onLoadWhole={() => (wantsWhole ? whole.refetch() : setWantsWhole(true))}
    />
  )
}

/** An execution's episode, read in pages as the window scrolls. It draws no frame: put it in a Card. */
export function EpisodeTimeline(timeline: EpisodeTimelineProps): ReactNode {
  const { reads, recordCount, focused = null, scrollControl, excerpt } = timeline
  if (recordCount === 0) {
    return <p className="px-4 py-10 text-center text-muted">No messages or actions were recorded.</p>
  }
  return (
    <VirtualRecords
      key={keyOfRead(reads.record(1))}
      count={recordCount}
      focused={focused}
      scrollControl={scrollControl}
    >
      {(sequence) => (
        <>
          {excerpt && sequence === focused && <MatchExcerpt excerpt={excerpt} />}
          <FetchedRecord sequence={sequence} timeline={timeline} />
        </>
      )}
    </VirtualRecords>
  )
}
