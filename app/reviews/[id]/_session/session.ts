import type { Review } from '@/lib/domain/reviews/review'
import type { ReviewSlot } from '@/lib/domain/reviews/slot'
import type { Answer } from '@/lib/page-api'
import type { ClaimedReviews, Grading } from '@/lib/page-api/answers'

/** A grade to be filled in: a first one, the correction of `corrected`, or a final one in place of the `disputed`. */
export interface Sheet {
  grading: Grading
  corrected: Review | null
  disputed?: Review[]
  /** Of a correction: the Trial has a final grade. */
  isSettled?: boolean
}

export function correctionSheet({ grading, review, is_settled }: NonNullable<Answer<'correction'>>): Sheet {
  return { grading, corrected: review, isSettled: is_settled }
}

/** A reviewer's way through the queue. It runs ahead of the server, and each claim brings it back in step. */
export interface Session {
  current: Grading | null
  next: Grading | null
  /** The key of the last Trial that the server gave as the current one. Any other was only claimed ahead. */
  granted: string | null
  /** A correction, shown in place of the current Trial. */
  aside: Sheet | null
  /** A correction is being read. Nothing is shown, so that keys meant for it land nowhere else. */
  seeking: boolean
  /** Why the Trial that the reviewer opened is not theirs to grade. */
  lost: string | null
  skipped: ReviewSlot[]
  progress: ClaimedReviews['progress'] | null
  /** `due` until the server has answered for the latest move. */
  claim: 'due' | 'held' | { failure: string }
  /** Counts the moves, so that the answer to an earlier one is dropped. */
  round: number
  note: { text: string; isSaved?: boolean } | null
}

export const OPENING: Session = {
  current: null,
  next: null,
  granted: null,
  aside: null,
  seeking: false,
  lost: null,
  skipped: [],
  progress: null,
  claim: 'due',
  round: 0,
  note: null,
}

export type Move =
  | { type: 'claimed'; round: number; claims: ClaimedReviews; hasDraft: boolean }
  | { type: 'claim_failed'; round: number; failure: string }
  | { type: 'renewed'; round: number; refusal: string | null }
  | { type: 'submitted'; sheet: Sheet }
  | { type: 'answered'; isSaved: boolean; isCorrection: boolean }
  | { type: 'passed' | 'seeking' | 'next_lost' }
  | { type: 'sought'; found: Sheet | string }

export function slotOf({ trial_id, verifier }: Grading): ReviewSlot {
  return { trial_id, verifier_name: verifier.name }
}

export function slotKey({ trial_id, verifier_name }: ReviewSlot): string {
  return `${trial_id}/${verifier_name}`
}

export function sheetKey({ grading, corrected, disputed }: Sheet): string {
  return corrected?.id ?? (disputed ? 'final/' : '') + slotKey(slotOf(grading))
}

export function shownSheet({ aside, current, seeking }: Session): Sheet | null {
  if (seeking) return null
  return aside ?? (current && { grading: current, corrected: null })
}

function claimAgain(session: Session): Session {
  return { ...session, claim: 'due', round: session.round + 1 }
}

/** Takes the sheet from wherever it waits, and moves up what is behind it. */
function without(session: Session, sheet: Sheet): Session {
  const key = sheetKey(sheet)
  const [current = null, next = null] = [session.current, session.next].filter(
    (grading) => grading && slotKey(slotOf(grading)) !== key,
  )
  return claimAgain({
    ...session,
    current,
    next,
    aside: null,
    lost: current === session.current ? session.lost : null,
    skipped: session.skipped.filter((slot) => slotKey(slot) !== key),
    note: null,
  })
}

function afterClaim(session: Session, claims: ClaimedReviews, hasDraft: boolean): Session {
  const { current, next, progress, refusal } = claims
  const held = { ...session, progress, claim: 'held' as const, granted: current && slotKey(slotOf(current)) }
  if (refusal) {
    const lost = { ...held, granted: session.granted, lost: refusal, next: current }
    // What the reviewer has asked for, been given or begun stays on the page, however the claim went.
    if (!session.current || hasDraft || slotKey(slotOf(session.current)) === session.granted) return lost
    // Another Trial waits for a key, since those meant for this one would land on it.
    if (current) return { ...lost, current: null }
  }
  const rest = { ...held, lost: null, current, next }
  return !current && session.skipped.length > 0 ? claimAgain({ ...rest, skipped: [] }) : rest
}

function afterPassing(session: Session): Session {
  const sheet = shownSheet(session)
  if (!sheet) return claimAgain({ ...session, lost: null, current: session.next, next: null })
  if (session.aside) return { ...session, aside: null }
  const rest = without(session, sheet)
  if (session.lost) return rest
  return {
    ...rest,
    skipped: [...rest.skipped, slotOf(sheet.grading)],
    note: { text: 'Skipped. It comes back at the end.' },
  }
}

function afterSubmitting(session: Session, sheet: Sheet): Session {
  const { progress } = session
  const counted = progress && { graded: progress.graded + 1, remaining: Math.max(progress.remaining - 1, 0) }
  return { ...without(session, sheet), progress: sheet.corrected ? progress : counted }
}

export function advanceSession(session: Session, move: Move): Session {
  switch (move.type) {
    case 'claimed':
      return move.round === session.round ? afterClaim(session, move.claims, move.hasDraft) : session
    case 'claim_failed':
      return move.round === session.round ? { ...session, claim: { failure: move.failure } } : session
    case 'renewed':
      return move.round === session.round ? { ...session, lost: move.refusal } : session
    case 'next_lost':
      return { ...session, next: null }
    case 'submitted':
      return afterSubmitting(session, move.sheet)
    case 'answered': {
      const text = move.isCorrection ? 'Correction saved.' : 'Review saved.'
      const noted = { ...session, note: move.isSaved ? { text, isSaved: true } : null }
      return session.claim === 'due' ? noted : claimAgain(noted)
    }
    case 'passed':
      return afterPassing(session)
    case 'seeking':
      return { ...session, seeking: true, aside: null }
    case 'sought':
      if (typeof move.found === 'string') return { ...session, seeking: false, note: { text: move.found } }
      return { ...session, seeking: false, aside: move.found, note: null }
  }
}

/** All that the server may hold for this page. */
export function heldSlots({ current, next, skipped }: Session): ReviewSlot[] {
  return [...[current, next].filter((grading) => grading !== null).map(slotOf), ...skipped]
}
