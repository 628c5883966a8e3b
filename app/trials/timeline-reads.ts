import { useState } from 'react'
import { useRead } from '@/app/_lib/use-read'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { type Read, read } from '@/lib/page-api/read'
import { pageOf, type RequestPage, type SequenceRange, type TimelineEntry } from '@/lib/viewing/timeline'

/** All that a timeline reads. */
export interface TimelineReads {
  records(range: SequenceRange): Read<TimelineEntry[]>
  record(sequence: number): Read<EpisodeRecord>
  request(sequence: number, from: number): Read<RequestPage>
  image(path: string): Read
}

export function timelineReads(key: ExecutionKey): TimelineReads {
  return {
    records: (range) => read('records', { ...key, ...range }),
    record: (sequence) => read('record', { ...key, sequence }),
    request: (sequence, from) => read('request', { ...key, sequence, from }),
    image: (path) => read('artifact', { ...key, path }),
  }
}

/** A Trial's selected execution as a reviewer may read it. */
export function blindTimelineReads(trial_id: string): TimelineReads {
  return {
    records: (range) => read('blindRecords', { trial_id, ...range }),
    record: (sequence) => read('blindRecord', { trial_id, sequence }),
    request: (sequence, from) => read('blindRequest', { trial_id, sequence, from }),
    image: (path) => read('blindImage', { trial_id, path }),
  }
}

interface EntryRead {
  entry: TimelineEntry | undefined
  failed: boolean
  retry: () => void
}

/** Records are read by their numbers, so a lost connection can leave neither a gap nor a repeat. */
export function useTimelineEntry(reads: TimelineReads, sequence: number, recordCount: number): EntryRead {
  const { data, failure, refetch } = useRead(reads.records(pageOf(sequence, recordCount)), { isFixed: true })
  // While the page of a new place is read, what was drawn stays.
  const [last, setLast] = useState<TimelineEntry>()
  const entry = data?.find(({ record }) => record.sequence === sequence)
  if (entry && entry !== last) setLast(entry)
  return { entry: entry ?? last, failed: failure !== null, retry: refetch }
}
