import type { Review } from '@/lib/domain/reviews/review'
import type { ReviewSlot } from '@/lib/domain/reviews/slot'
import type { ReviewRefusal } from '@/lib/domain/reviews/submission'
import type { ClaimedReviews, Grading } from '@/lib/page-api/answers'

/** A grade to be filled in: a first one, or the correction of `corrected`. */
export interface Sheet {
  grading: Grading
  corrected: Review | null
}

export interface Unsaved {
  sheet: Sheet
  refusal: ReviewRefusal
}

/** A reviewer's way through the queue. It runs ahead of the server, and each claim brings it back in step. */
export interface Session {
  current: Grading | null
  next: Grading | null
  /** Shown in place of the current Trial: a correction, or a grade that was not saved. */
  aside: Sheet | null
  /** A correction is being read. Nothing is shown, so that keys meant for it land nowhere else. */
  seeking: boolean
  /** Why the Trial that the reviewer opened is not theirs to grade. */
  lost: string | null
  saving: number
  unsaved: Unsaved[]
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
  aside: null,
  seeking: false,
  lost: null,
  saving: 0,
  unsaved: [],
  skipped: [],
  progress: null,
  claim: 'due',
  round: 0,
  note: null,
}

export type Move =
  | { type: 'claimed'; round: number; claims: ClaimedReviews }
  | { type: 'claim_failed'; round: number; failure: string }
  | { type: 'claim_again' }
  | { type: 'renewed'; round: number; refusal: string | null }
  | { type: 'submitted' | 'saved' | 'set_aside'; sheet: Sheet }
  | { type: 'refused'; sheet: Sheet; refusal: ReviewRefusal }
  | { type: 'inherited'; unsaved: readonly Unsaved[] }
  | { type: 'passed' | 'seeking' }
  | { type: 'sought'; found: Sheet | string }

export function slotOf({ trial_id, verifier }: Grading): ReviewSlot {
  return { trial_id, verifier_name: verifier.name }
}

export function slotKey({ trial_id, verifier_name }: ReviewSlot): string {
  return `${trial_id}/${verifier_name}`
}

export function sheetKey({ grading, corrected }: Sheet): string {
  return corrected?.id ?? slotKey(slotOf(grading))
}

export function shownSheet({ aside, current, seeking }: Session): Sheet | null {
  if (seeking) return null
  return aside ?? (current && { grading: current, corrected: null })
}

/** Why the sheet was not saved, or cannot be. */
export function refusalOf(session: Session, sheet: Sheet): ReviewRefusal | null {
  if (session.lost && !session.aside) return { message: session.lost, fields: {}, final: true }
  return session.unsaved.find((held) => sheetKey(held.sheet) === sheetKey(sheet))?.refusal ?? null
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
    unsaved: session.unsaved.filter((held) => sheetKey(held.sheet) !== key),
    skipped: session.skipped.filter((slot) => slotKey(slot) !== key),
    note: null,
  })
}

function afterClaim(session: Session, { current, next, progress, refusal }: ClaimedReviews): Session {
  const held = { ...session, progress, claim: 'held' as const }
  // What is on the page stays there with its text, however the claim went.
  if (refusal) return { ...held, lost: refusal, next: current }
  if (!current && session.skipped.length > 0) return claimAgain({ ...held, skipped: [] })
  return { ...held, lost: null, current, next }
}

function afterPassing(session: Session): Session {
  const sheet = shownSheet(session)
  if (!sheet) return claimAgain({ ...session, lost: null, current: session.next, next: null })
  if (refusalOf(session, sheet)?.final) return without(session, sheet)
  if (session.aside) return { ...session, aside: null }
  const rest = without(session, sheet)
  return {
    ...rest,
    unsaved: session.unsaved,
    skipped: [...rest.skipped, slotOf(sheet.grading)],
    note: { text: 'Skipped. It comes back at the end.' },
  }
}

function afterSubmitting(session: Session, sheet: Sheet): Session {
  const { progress } = session
  const counted = progress && { graded: progress.graded + 1, remaining: Math.max(progress.remaining - 1, 0) }
  return {
    ...without(session, sheet),
    saving: session.saving + 1,
    progress: sheet.corrected ? progress : counted,
  }
}

export function advanceSession(session: Session, move: Move): Session {
  switch (move.type) {
    case 'claimed':
      return move.round === session.round ? afterClaim(session, move.claims) : session
    case 'claim_failed':
      return move.round === session.round ? { ...session, claim: { failure: move.failure } } : session
    case 'renewed':
      return move.round === session.round ? { ...session, lost: move.refusal } : session
    case 'claim_again':
      return claimAgain(session)
    case 'submitted':
      return afterSubmitting(session, move.sheet)
    case 'saved': {
      const text = move.sheet.corrected ? 'Correction saved.' : 'Review saved.'
      return { ...session, saving: session.saving - 1, note: { text, isSaved: true } }
    }
    case 'refused':
      return {
        ...session,
        saving: session.saving - 1,
        unsaved: [...session.unsaved, { sheet: move.sheet, refusal: move.refusal }],
        // Never over another Trial, whose keys would land on it.
        aside: shownSheet(session) ? session.aside : move.sheet,
        note: null,
      }
    case 'inherited':
      return { ...session, unsaved: [...session.unsaved, ...move.unsaved] }
    case 'set_aside':
      return { ...session, aside: move.sheet, note: null }
    case 'passed':
      return afterPassing(session)
    case 'seeking':
      return { ...session, seeking: true, aside: null }
    case 'sought':
      if (typeof move.found === 'string') return { ...session, seeking: false, note: { text: move.found } }
      // If the last grade failed meanwhile, that is the one to mend.
      return { ...session, seeking: false, aside: session.aside ?? move.found, note: null }
  }
}

/** All that the server may hold for this page. */
export function heldSlots({ current, next, unsaved, skipped }: Session): ReviewSlot[] {
  const gradings = [current, next, ...unsaved.map(({ sheet }) => sheet.grading)]
  return [...gradings.filter((grading) => grading !== null).map(slotOf), ...skipped]
}
