import fc from 'fast-check'
import { expect, test } from 'vitest'
import { PERSON } from '@/test/compose/job'
import { advanceSession, type Move, OPENING, type Session, shownSheet } from './session'

const [A, B, C] = ['a', 'b', 'c'].map((trial_id) => ({
  trial_id,
  task: { name: trial_id, instructions: '', input: '', expected: '' },
  answer: '',
  cut_fields: [],
  record_count: 0,
  verifier: PERSON,
}))

function claimed(
  { round }: Session,
  current = A ?? null,
  next = B ?? null,
  refusal?: string,
  hasDraft = false,
): Move {
  return {
    type: 'claimed',
    round,
    hasDraft,
    claims: { current, next, refusal, progress: { graded: 0, remaining: 3 } },
  }
}
const opened = advanceSession(OPENING, claimed(OPENING))
const shownId = (session: Session) => shownSheet(session)?.grading.trial_id

test('a submit shows the next Trial before any answer, and a late answer does not bring the old one back', () => {
  const moved = advanceSession(opened, { type: 'submitted', sheet: shownSheet(opened)! })
  expect(moved).toMatchObject({ current: B, progress: { graded: 1, remaining: 2 } })
  expect(shownId(advanceSession(moved, claimed(opened)))).toBe('b')
})

test('a Trial that went to someone else stays on the page until the reviewer moves on', () => {
  const lost = advanceSession(opened, claimed(opened, C, null, 'Taken.'))
  expect([shownId(lost), lost.lost]).toEqual(['a', 'Taken.'])
  expect(advanceSession(lost, { type: 'passed' })).toMatchObject({ current: C, lost: null, skipped: [] })
})

test('a Trial that was only loaded ahead and went to a colleague leaves the page, unless it was begun', () => {
  const moved = advanceSession(opened, { type: 'submitted', sheet: shownSheet(opened)! })
  const after = (other: typeof C | null, hasDraft = false) =>
    advanceSession(moved, claimed(moved, other, null, 'Taken.', hasDraft))
  expect(after(null)).toMatchObject({ current: null, lost: null, claim: 'held' })
  expect(after(C)).toMatchObject({ current: null, next: C, lost: 'Taken.' })
  expect(after(null, true)).toMatchObject({ current: B, lost: 'Taken.' })
})

test('skipped Trials are asked for again once nothing else is left', () => {
  const skipped = [1, 2].reduce((session) => advanceSession(session, { type: 'passed' }), opened)
  expect(skipped.skipped).toHaveLength(2)
  expect(advanceSession(skipped, claimed(skipped, null, null))).toMatchObject({ skipped: [], claim: 'due' })
})

test('no answer puts another Trial under the keys', () => {
  const step = fc.constantFrom('submit', 'pass', 'answer', 'claim', 'refuse', 'lose next')
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
      let session = opened
      for (const name of steps) {
        const shown = shownSheet(session)
        const make = (move: Move) => (session = advanceSession(session, move))
        const other = [A!, B!, C!].find((grading) => grading !== session.current)!
        if (name === 'submit' && shown) make({ type: 'submitted', sheet: shown })
        else if (name === 'pass') make({ type: 'passed' })
        else {
          if (name === 'answer') make({ type: 'answered', isSaved: true, isCorrection: false })
          if (name === 'lose next') make({ type: 'next_lost' })
          if (name === 'claim') make(claimed(session, session.current ?? other, session.current && other))
          if (name === 'refuse') make(claimed(session, other, null, 'Taken.'))
          const id = shown?.grading.trial_id
          if (id) expect(name === 'refuse' ? (shownId(session) ?? id) : shownId(session)).toBe(id)
        }
      }
    }),
    { seed: 6, numRuns: 200 },
  )
})
