import fc from 'fast-check'
import { expect, test } from 'vitest'
import { PERSON } from '@/test/compose/job'
import {
  advanceSession,
  type Move,
  OPENING,
  refusalOf,
  type Session,
  type Sheet,
  sheetKey,
  shownSheet,
} from './session'

const [A, B, C] = ['a', 'b', 'c'].map((trial_id) => ({
  trial_id,
  task: { name: trial_id, instructions: '', input: '', expected: '' },
  answer: '',
  cut_fields: [],
  record_count: 0,
  verifier: PERSON,
}))
const REFUSAL = { message: 'No answer.', fields: {}, final: false }

function claimed({ round }: Session, current = A ?? null, next = B ?? null, refusal?: string): Move {
  return { type: 'claimed', round, claims: { current, next, refusal, progress: { graded: 0, remaining: 3 } } }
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

test('a grade that an earlier page could not save stays flagged until it is sent again', () => {
  const sheet = shownSheet(opened)!
  const heir = advanceSession(OPENING, { type: 'inherited', unsaved: [{ sheet, refusal: REFUSAL }] })
  const reopened = advanceSession(heir, claimed(heir))
  expect(refusalOf(reopened, sheet)).toBe(REFUSAL)
  expect(advanceSession(reopened, { type: 'submitted', sheet }).unsaved).toEqual([])
})

test('skipped Trials are asked for again once nothing else is left', () => {
  const skipped = [1, 2].reduce((session) => advanceSession(session, { type: 'passed' }), opened)
  expect(skipped.skipped).toHaveLength(2)
  expect(advanceSession(skipped, claimed(skipped, null, null))).toMatchObject({ skipped: [], claim: 'due' })
})

test('a grade is saved, on its way or flagged, and no answer swaps the Trial under the keys', () => {
  const step = fc.constantFrom('submit', 'pass', 'return', 'save', 'refuse', 'claim')
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
      let session = opened
      const sending: Sheet[] = []
      const given = new Set<string>()
      const saved = new Set<string>()
      for (const name of steps) {
        const shown = shownSheet(session)
        const make = (move: Move) => (session = advanceSession(session, move))
        if (name === 'submit' && shown) {
          sending.push(shown)
          given.add(sheetKey(shown))
          make({ type: 'submitted', sheet: shown })
        } else if (name === 'pass') make({ type: 'passed' })
        else if (name === 'return' && session.unsaved[0])
          make({ type: 'set_aside', sheet: session.unsaved[0].sheet })
        else {
          const sheet = name === 'save' || name === 'refuse' ? sending.shift() : undefined
          if (sheet && name === 'save') saved.add(sheetKey(sheet))
          if (sheet)
            make(name === 'save' ? { type: 'saved', sheet } : { type: 'refused', sheet, refusal: REFUSAL })
          if (name === 'claim' && session.saving === 0) {
            const open = [A!, B!, C!].filter((grading) => !saved.has(sheetKey({ grading, corrected: null })))
            const current = session.current ?? open[0] ?? null
            make(claimed(session, current, open.find((grading) => grading !== current) ?? null))
          }
          if (shown) expect(shownId(session)).toBe(shown.grading.trial_id)
        }
        const pending = [...sending, ...session.unsaved.map(({ sheet }) => sheet)].map(sheetKey)
        expect(new Set([...saved, ...pending])).toEqual(given)
      }
    }),
    { seed: 6, numRuns: 200 },
  )
})
