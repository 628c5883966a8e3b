import copyText from 'copy-to-clipboard'
import { useQueryState } from 'nuqs'
import { useEffect, useEffectEvent, useRef, useState } from 'react'
import { projectOfTab } from '@/app/_lib/request'
import { fetchRead } from '@/app/_lib/use-read'
import type { Direction, Finding } from '@/components/episode-nav/find-box'
import type { Moves } from '@/components/episode-nav/toolbar'
import { messageOf } from '@/lib/domain/errors'
import type { ExecutionKey } from '@/lib/domain/recorder'
import { type Read, read } from '@/lib/page-api/read'
import type { SearchTarget } from '@/lib/viewing/outline'
import { inProject } from '@/lib/viewing/project-address'
import { trialParsers } from './[id]/search-params'

const NOTICE_MS = 3_000

export interface BrowsedEpisode {
  execution: ExecutionKey
  recordCount: number
  focused: number | null
  onFocus: (sequence: number) => void
}

interface EpisodeMoves {
  /** The focused record while it is in sight, and otherwise the first that is. */
  place: number
  notice: string | null
  goTo: (sequence: number) => void
  moves: Moves
  finding: Omit<Finding, 'matches'>
  onScrollAway: (sequence: number | null) => void
}

function useNotice(): [string | null, (text: string) => void] {
  const [notice, setNotice] = useState<{ text: string } | null>(null)
  useEffect(() => {
    const timer = setTimeout(() => setNotice(null), NOTICE_MS)
    return () => clearTimeout(timer)
  }, [notice])
  return [notice?.text ?? null, (text) => setNotice({ text })]
}

/** Where the reader is in an episode, and each way to go elsewhere. */
export function useEpisodeMoves(episode: BrowsedEpisode): EpisodeMoves {
  const { execution, recordCount, focused, onFocus } = episode
  const [text, setText] = useQueryState('find', trialParsers.find)
  const [scrolledTo, setScrolledTo] = useState<number | null>(null)
  const [notice, tell] = useNotice()
  const latestMove = useRef(0)
  const place = scrolledTo ?? focused ?? 1
  const isAtFocus = place === focused

  function goTo(sequence: number): void {
    latestMove.current++
    setScrolledTo(null)
    onFocus(sequence)
  }

  /** A slow answer does not undo a later move. */
  function ask<Answer>(asked: Read<Answer>, pick: (answer: Answer) => number | null, ifNone?: string): void {
    const move = ++latestMove.current
    fetchRead(asked).then(
      (answer) => {
        if (move !== latestMove.current) return
        const sequence = pick(answer)
        if (sequence !== null) goTo(sequence)
        else if (ifNone) tell(ifNone)
      },
      (error: unknown) => tell(messageOf(error)),
    )
  }

  function seek(sought: SearchTarget, direction: Direction, ifNone?: string): void {
    const at = direction === 'next' && !isAtFocus ? place - 1 : place
    ask(read('matches', { ...execution, sought, at }), (matches) => matches[direction], ifNone)
  }

  function seekFromHere(value: string): void {
    latestMove.current++
    if (value.trim() !== '')
      ask(read('matches', { ...execution, sought: { text: value }, at: place - 1 }), ({ next }) => next)
  }

  const onOpening = useEffectEvent(() => focused === null && seekFromHere(text))
  useEffect(() => {
    onOpening()
    const moves = latestMove
    return () => void moves.current++
  }, [])

  const moves: Moves = {
    toRecord(which) {
      const step = isAtFocus ? 1 : 0
      const sequence = { first: 1, last: recordCount, next: place + step, previous: place - step }[which]
      goTo(Math.min(Math.max(sequence, 1), recordCount))
    },
    toTurn(typed) {
      const digits = typed.replace(/[\s,]/g, '')
      const missing = `There is no turn ${typed.trim()}.`
      if (!/^\d{1,9}$/.test(digits)) return tell(missing)
      const turn = Number(digits)
      ask(
        read('turns', { ...execution, from: turn }),
        ([first]) => (first?.turn === turn ? first.sequence : null),
        missing,
      )
    },
    toError: (direction) => seek('errors', direction, 'No record holds an error.'),
    async copyLink() {
      if (!isAtFocus) goTo(place)
      const path = `/trials/${execution.trial_id}?execution=${execution.execution_id}&record=${place}`
      if (await copyText(location.origin + inProject(path, projectOfTab())))
        tell(`Copied a link to record ${place}.`)
      else tell('The browser refused to copy. The link is in the address bar.')
    },
  }

  return {
    place,
    notice,
    goTo,
    moves,
    finding: {
      text,
      onText(value) {
        void setText(value)
        seekFromHere(value)
      },
      onStep: (direction) => text.trim() !== '' && seek({ text }, direction),
    },
    onScrollAway: setScrolledTo,
  }
}
