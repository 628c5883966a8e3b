import { useEffect, useEffectEvent, useReducer, useRef } from 'react'
import { projectOfTab } from '@/app/_lib/request'
import { fetchRead } from '@/app/_lib/use-read'
import { useRereadAll } from '@/app/_lib/use-write'
import { inProject } from '@/lib/domain/team/project-address'
import { read } from '@/lib/page-api/read'
import { messageOf } from '@/lib/domain/errors'
import { leaveUnsaved, takeUnsaved, useLeftUnsaved } from '../../left-unsaved'
import { type Address, addressOf } from '../address'
import { draftKey, writeDraft } from './drafts'
import { type Grade, postGrade } from './requests'
import {
  advanceSession,
  type Move,
  OPENING,
  type Session,
  type Sheet,
  sheetKey,
  shownSheet,
  type Unsaved,
} from './session'
import { useLease } from './use-lease'

interface LiveSession {
  session: Session
  /** Makes a move that changes the sheet. */
  turn: (move: Move) => void
  /** Moves on at once, without waiting for the save. */
  submit: (sheet: Sheet, grade: Grade) => void
  /** Opens the given review, or else the reviewer's last. */
  correct: (reviewId: string | null) => Promise<void>
}

function useWarningOnLeaving(isOn: boolean): void {
  useEffect(() => {
    if (!isOn) return undefined
    const warn = (event: Event): void => event.preventDefault()
    window.addEventListener('beforeunload', warn)
    return () => window.removeEventListener('beforeunload', warn)
  }, [isOn])
}

/** Takes over what an earlier grading page could not save, and leaves its own in turn. Gives the way to report one. */
function useUnsavedAcrossPages(session: Session, dispatch: (move: Move) => void): (unsaved: Unsaved) => void {
  const left = useLeftUnsaved()
  useEffect(() => {
    if (left.length > 0) dispatch({ type: 'inherited', unsaved: takeUnsaved() })
  }, [left, dispatch])

  const isOpen = useRef(false)
  const leave = useEffectEvent(() => leaveUnsaved(session.unsaved))
  useEffect(() => {
    isOpen.current = true
    return () => {
      isOpen.current = false
      leave()
    }
  }, [])
  return (unsaved) => (isOpen.current ? dispatch({ type: 'refused', ...unsaved }) : leaveUnsaved([unsaved]))
}

/** The sheet, or why there is none. */
async function seekCorrection(reviewId: string | null): Promise<Sheet | string> {
  try {
    const found = await fetchRead(read('correction', { review_id: reviewId ?? undefined }))
    return found ? { grading: found.grading, corrected: found.review } : 'You have no grade to correct.'
  } catch (error) {
    return `Your grade could not be read: ${messageOf(error)}`
  }
}

export function useSession(reviewer: string, address: Address): LiveSession {
  const [session, dispatch] = useReducer(advanceSession, OPENING)
  const rereadAll = useRereadAll()
  const saves = useRef<Promise<unknown>>(null)
  useLease(session, dispatch, address)
  const reportUnsaved = useUnsavedAcrossPages(session, dispatch)
  useWarningOnLeaving(session.saving > 0 || session.unsaved.length > 0)

  function turn(move: Move): void {
    // Before the new timeline is drawn, since it keeps the scroll position that it finds.
    window.scrollTo(0, 0)
    dispatch(move)
  }

  async function save(sheet: Sheet, grade: Grade): Promise<void> {
    const refusal = await postGrade(grade)
    if (refusal) return reportUnsaved({ sheet, refusal })
    writeDraft(draftKey(reviewer, sheetKey(sheet)), null)
    dispatch({ type: 'saved', sheet })
    void rereadAll()
  }

  function submit(sheet: Sheet, grade: Grade): void {
    turn({ type: 'submitted', sheet })
    saves.current = Promise.all([saves.current, save(sheet, grade)])
  }

  async function correct(reviewId: string | null): Promise<void> {
    const unsaved = reviewId === null && session.unsaved.at(-1)
    if (unsaved) return turn({ type: 'set_aside', sheet: unsaved.sheet })
    turn({ type: 'seeking' })
    // The grade to correct may still be on its way.
    await saves.current
    dispatch({ type: 'sought', found: await seekCorrection(reviewId) })
  }

  const openCorrection = useEffectEvent(() => address.reviewId && void correct(address.reviewId))
  useEffect(() => void openCorrection(), [])

  const sheet = shownSheet(session)
  const isFinished = session.claim === 'held' && !session.lost && !session.seeking
  const href = sheet || isFinished ? addressOf(sheet, address.scope) : null
  useEffect(() => {
    if (href) history.replaceState(null, '', inProject(href, projectOfTab()))
  }, [href])

  return { session, turn, submit, correct }
}
