'use client'

import { type ReactNode, useMemo, useState } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { EpisodeFrame } from '@/components/episode-nav/frame'
import { Highlights } from '@/components/episode-nav/highlights'
import { Outline, OutlineRow } from '@/components/episode-nav/outline'
import { Strip } from '@/components/episode-nav/strip'
import { EpisodeToolbar } from '@/components/episode-nav/toolbar'
import { read } from '@/lib/page-api/read'
import { countOf } from '@/lib/values/format'
import { TURNS_PER_PAGE } from '@/lib/viewing/outline'
import { findExcerpt, textOfValue } from '@/lib/viewing/search'
import { EpisodeTimeline } from './episode-timeline'
import { timelineReads, useTimelineEntry } from './timeline-reads'
import { type BrowsedEpisode, useEpisodeMoves } from './use-episode-moves'

/** A shorter episode is taken in at a glance. */
const MIN_OUTLINED_RECORDS = 4
const MIN_STRIP_TURNS = 3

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
  /** What the page shows beside the timeline, by name, for Find to look through too. */
  beside: Record<string, unknown>
}

function Browser({ beside, jumps, isLive, ...episode }: EpisodeBrowserProps): ReactNode {
  const { execution, recordCount, focused } = episode
  const reads = timelineReads(execution)
  const { place, notice, goTo, moves, finding, onScrollAway } = useEpisodeMoves(episode)
  const [isOutlineOpen, setOutlineOpen] = useState(false)
  const { entry } = useTimelineEntry(reads, place, recordCount)
  const turn = entry?.record.turn ?? null
  // These look through every record, so they wait until the first ones are drawn.
  const asItGrows = { isFixed: true, version: recordCount }
  const { data: totals } = useRead(entry ? read('outline', execution) : null, asItGrows)
  const turns = totals?.turns ?? 0
  const { data: bars } = useRead(
    turns >= MIN_STRIP_TURNS ? read('strip', { ...execution, turns }) : null,
    asItGrows,
  )
  const text = finding.text.trim()
  const search =
    entry && text !== '' ? read('matches', { ...execution, sought: { text }, at: focused ?? 0 }) : null
  const { data: matches } = useRead(search, asItGrows)
  const excerpt = search !== null && matches?.at === focused ? matches.excerpt : null
  const elsewhere = useMemo(
    () =>
      text === ''
        ? undefined
        : Object.keys(beside).find((name) => findExcerpt(textOfValue(beside[name]), text)),
    [beside, text],
  )

  function selectTurn(sequence: number): void {
    setOutlineOpen(false)
    goTo(sequence)
  }

  const outline = recordCount >= MIN_OUTLINED_RECORDS && totals?.turns !== 0 && (
    <Outline turns={turns} current={turn}>
      {(listed) => (
        <FetchedTurn
          episode={episode}
          turn={listed}
          lastTurn={turns}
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
      finding={{ ...finding, matches: search === null ? undefined : matches, elsewhere }}
      outline={outline ? { isOpen: isOutlineOpen, toggle: () => setOutlineOpen(!isOutlineOpen) } : null}
      strip={bars && <Strip bars={bars} turn={turn} onSelect={goTo} />}
    />
  )
  return (
    <EpisodeFrame toolbar={toolbar} notice={notice} outline={outline} isOutlineOpen={isOutlineOpen}>
      {(coveredPx) => (
        <div className="min-w-0 flex-1">
          <Highlights text={text} />
          <EpisodeTimeline
            {...episode}
            reads={reads}
            onFocus={goTo}
            excerpt={excerpt}
            scrollControl={{ isLive, jumps, coveredPx, onScrollAway }}
          />
        </div>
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
          There is no record {focused}: the timeline has {countOf(recordCount, 'record')}.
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
