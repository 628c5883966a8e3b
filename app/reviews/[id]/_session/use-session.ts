import { useEffect, useEffectEvent, useReducer } from 'react'
import { projectOfTab } from '@/app/_lib/request'
import { fetchRead } from '@/app/_lib/use-read'
import { messageOf } from '@/lib/domain/errors'
import { read } from '@/lib/page-api/read'
import { inProject } from '@/lib/viewing/project-address'
import { type Grade, useOnAnswered } from '../../_unsaved/grades'
import { sendUnsaved } from '../../_unsaved/send'
import { type Address, addressOf } from '../address'
import { isOwn, ownWaiting, sendGrade } from './own-unsaved'
import {
  advanceSession,
  correctionSheet,
  type Move,
  OPENING,
  type Session,
  type Sheet,
  shownSheet,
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

/** The sheet, or why there is none. */
async function seekCorrection(reviewer: string, reviewId: string | null): Promise<Sheet | string> {
  // The grade to correct may still be on its way.
  await Promise.all(ownWaiting(reviewer).map(sendUnsaved))
  if (reviewId === null && ownWaiting(reviewer).length > 0)
    return 'Your last grade can be corrected once it is saved.'
  try {
    const found = await fetchRead(read('correction', { review_id: reviewId ?? undefined }))
    return found ? correctionSheet(found) : 'You have no grade to correct.'
  } catch (error) {
    return `Your grade could not be read: ${messageOf(error)}`
  }
}

export function useSession(reviewer: string, address: Address): LiveSession {
  const [session, dispatch] = useReducer(advanceSession, OPENING)
  useLease({ session, dispatch, reviewer }, address)
  useOnAnswered((unsaved, isSaved) => {
    if (isOwn(reviewer, unsaved))
      dispatch({ type: 'answered', isSaved, isCorrection: !!unsaved.grade.corrects })
  })

  function turn(move: Move): void {
    // Before the new timeline is drawn, since it keeps the scroll position that it finds.
    window.scrollTo(0, 0)
    dispatch(move)
  }

  function submit(sheet: Sheet, grade: Grade): void {
    void sendGrade(sheet, grade)
    turn({ type: 'submitted', sheet })
  }

  async function correct(reviewId: string | null): Promise<void> {
    turn({ type: 'seeking' })
    dispatch({ type: 'sought', found: await seekCorrection(reviewer, reviewId) })
  }

  const openCorrection = useEffectEvent(() => address.reviewId && void correct(address.reviewId))
  useEffect(() => void openCorrection(), [])

  const sheet = shownSheet(session)
  const isFinished = session.progress !== null && !session.lost && !session.seeking
  const href = sheet || isFinished ? addressOf(sheet, address.scope) : null
  useEffect(() => {
    if (href) history.replaceState(null, '', inProject(href, projectOfTab()))
  }, [href])

  return { session, turn, submit, correct }
}
