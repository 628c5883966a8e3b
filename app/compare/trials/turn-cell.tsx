'use client'

import { type ReactNode, useState } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { FetchedRecord } from '@/app/trials/episode-timeline'
import { TimelineProvider } from '@/app/trials/timeline-provider'
import { timelineReads } from '@/app/trials/timeline-reads'
import { DivergenceMark } from '@/components/compare/side-by-side/divergence-mark'
import { type Position, PositionMark } from '@/components/compare/side-by-side/trial-heading'
import { ESTIMATED_ROW_PX } from '@/components/timeline/virtual-records'
import { AgentName } from '@/components/ui/agent-name'
import { Pager } from '@/components/ui/pager'
import type { AlignedTrial, PlacedContrast } from '@/lib/page-api/answers'
import { read } from '@/lib/page-api/read'
import { firstTurnOfPage } from '@/lib/viewing/alignment'
import type { SequenceRange } from '@/lib/viewing/timeline'

/** A subagent can fill one turn with thousands of records, so a turn has pages of its own. */
const RECORDS_PER_CELL = 8

interface TurnCellProps {
  position: Position
  side: AlignedTrial
  turn: number
  divergences: PlacedContrast['divergences']
}

export function lastTurnOf({ episode }: AlignedTrial): number {
  return episode.turns ?? episode.record_count
}

function TurnRecords({
  position,
  side,
  turn,
  divergences,
  range,
}: TurnCellProps & { range: SequenceRange }): ReactNode {
  const { trial, episode, simulated } = side
  const marked = divergences.flatMap(({ by, [position]: move }) =>
    move?.turn === turn ? [{ by, move }] : [],
  )
  const focused = marked[0]?.move.sequence ?? null
  const [wanted, setPage] = useState<number | null>(null)
  const page = wanted ?? Math.floor(((focused ?? range.from) - range.from) / RECORDS_PER_CELL) + 1
  const first = range.from + (page - 1) * RECORDS_PER_CELL
  const length = Math.min(RECORDS_PER_CELL, range.to - first + 1)
  const reads = timelineReads({ trial_id: trial.id, execution_id: episode.execution_id })
  return (
    <TimelineProvider reads={reads} simulated={simulated}>
      <p className="flex items-center gap-1.5 bg-sunken px-3 py-1 text-xs font-medium md:hidden">
        <PositionMark position={position} /> <AgentName agent={{ name: trial.agent, simulated }} />
      </p>
      {Array.from({ length }, (_, index) => first + index).map((sequence) => (
        <div
          key={sequence}
          className={marked.some(({ move }) => move.sequence === sequence) ? '*:mt-0' : undefined}
        >
          {marked.map(
            ({ move, by }) =>
              move.sequence === sequence && (
                <DivergenceMark key={by} by={by} isMain={by === divergences[0]?.by} line={move.line} />
              ),
          )}
          <FetchedRecord
            sequence={sequence}
            timeline={{ reads, recordCount: episode.record_count, focused }}
          />
        </div>
      ))}
      <Pager page={page} pageSize={RECORDS_PER_CELL} total={range.to - range.from + 1} onPage={setPage} />
    </TimelineProvider>
  )
}

/** What one of the two Trials did in a turn. */
export function TurnCell(props: TurnCellProps): ReactNode {
  const { position, side, turn } = props
  const { record_count } = side.episode
  const from = firstTurnOfPage(turn)
  const isPastEnd = turn > lastTurnOf(side)
  const ranges = isPastEnd ? null : read('turnRanges', { trial_id: side.trial.id, from })
  const { data, failure } = useRead(ranges, { isFixed: true, version: record_count })
  const range = data?.[turn - from]
  const endsHere = record_count === 0 ? turn === 0 : turn === lastTurnOf(side)
  return (
    <div
      role="group"
      aria-label={`${position === 'left' ? 'Left' : 'Right'}, turn ${turn}`}
      className="min-w-0"
    >
      {!isPastEnd && !data && (
        <p style={{ height: ESTIMATED_ROW_PX }} className="p-4 text-muted">
          {failure && 'This turn could not be read.'}
        </p>
      )}
      {range && range.from <= record_count && (
        <TurnRecords {...props} range={{ from: range.from, to: Math.min(range.to, record_count) }} />
      )}
      {endsHere && (
        <p className="flex items-center justify-center gap-1.5 px-4 py-3 text-xs text-muted">
          <PositionMark position={position} /> {record_count === 0 ? 'No episode records' : 'No more records'}
        </p>
      )}
    </div>
  )
}
