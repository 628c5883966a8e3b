'use client'

import { type ReactNode, useState } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { EpisodeFrame } from '@/components/episode-nav/frame'
import { Highlights } from '@/components/episode-nav/highlights'
import { Outline, OutlineRow } from '@/components/episode-nav/outline'
import { EpisodeToolbar } from '@/components/episode-nav/toolbar'
import { read } from '@/lib/page-api/read'
import { countOf } from '@/lib/values/format'
import { TURNS_PER_PAGE } from '@/lib/viewing/outline'
import { EpisodeTimeline } from './episode-timeline'
import { timelineReads, useTimelineEntry } from './timeline-reads'
import { type BrowsedEpisode, useEpisodeMoves } from './use-episode-moves'

/** A shorter episode is taken in at a glance. */
const MIN_OUTLINED_RECORDS = 4

interface FetchedTurnProps {
  episode: BrowsedEpisode
  turn: number
  lastTurn: number
  isCurrent: boolean
  onSelect: (sequence: number) => void
}

function FetchedTurn({ episode, turn, lastTurn, ...row }: FetchedTurnProps): ReactNode {
  const from = turn - ((turn - 1) % TURNS_PER_PAGE)
  const canGrow = from + TURNS_PER_PAGE > lastTurn
  const { data } = useRead(read('turns', { ...episode.execution, from }), {
    isFixed: true,
    version: canGrow ? episode.recordCount : undefined,
  })
  const found = data?.find((listed) => listed.turn === turn)
  return found && <OutlineRow turn={found} {...row} />
}

interface EpisodeBrowserProps extends BrowsedEpisode {
  /** Raise it to scroll to the focused record once more. */
  jumps: number
  /** More records are to come. */
  isLive?: boolean
  /** More controls for the toolbar. */
  children?: ReactNode
}

function Browser({ children, jumps, isLive, ...episode }: EpisodeBrowserProps): ReactNode {
  const { execution, recordCount, focused } = episode
  const reads = timelineReads(execution)
  const { place, notice, goTo, moves, finding, onScrollAway } = useEpisodeMoves(episode)
  const [isOutlineOpen, setOutlineOpen] = useState(false)
  const { entry } = useTimelineEntry(reads, place, recordCount)
  const turn = entry?.record.turn ?? null
  // These two look through every record, so they wait until the first ones are drawn.
  const asItGrows = { isFixed: true, version: recordCount }
  const { data: totals } = useRead(entry ? read('outline', execution) : null, asItGrows)
  const text = finding.text.trim()
  const search =
    entry && text !== '' ? read('matches', { ...execution, sought: { text }, at: focused ?? 0 }) : null
  const { data: matches } = useRead(search, asItGrows)
  const excerpt = search !== null && matches?.at === focused ? matches.excerpt : null

  function selectTurn(sequence: number): void {
    setOutlineOpen(false)
    goTo(sequence)
  }

  const lastTurn = totals?.turns ?? 0
  const outline = recordCount >= MIN_OUTLINED_RECORDS && totals?.turns !== 0 && (
    <Outline turns={lastTurn} current={turn}>
      {(listed) => (
        <FetchedTurn
          episode={episode}
          turn={listed}
          lastTurn={lastTurn}
          isCurrent={listed === turn}
          onSelect={selectTurn}
        />
      )}
    </Outline>
  )
  const toolbar = (
    <EpisodeToolbar
      totals={totals}
      place={{ sequence: place, turn }}
      moves={moves}
      finding={{ ...finding, matches: search === null ? undefined : matches }}
      outline={outline ? { isOpen: isOutlineOpen, toggle: () => setOutlineOpen(!isOutlineOpen) } : null}
    >
      {children}
    </EpisodeToolbar>
  )
  return (
    <EpisodeFrame toolbar={toolbar} notice={notice} outline={outline} isOutlineOpen={isOutlineOpen}>
      {(coveredPx) => (
        <Highlights text={text}>
          <EpisodeTimeline
            {...episode}
            reads={reads}
            onFocus={goTo}
            excerpt={excerpt}
            scrollControl={{ isLive, jumps, coveredPx, onScrollAway }}
          />
        </Highlights>
      )}
    </EpisodeFrame>
  )
}

/** A timeline with the means to move through it. */
export function EpisodeBrowser(props: EpisodeBrowserProps): ReactNode {
  const { execution, recordCount, focused } = props
  if (recordCount === 0) return <EpisodeTimeline reads={timelineReads(execution)} recordCount={0} />
  const isMissing = focused !== null && (focused < 1 || focused > recordCount)
  return (
    <>
      {isMissing && (
        <p className="border-b px-4 py-2 text-muted">
          There is no record {focused}: this execution has {countOf(recordCount, 'record')}.
        </p>
      )}
      <Browser
        key={`${execution.trial_id}/${execution.execution_id}`}
        {...props}
        focused={isMissing ? null : focused}
      />
    </>
  )
}
