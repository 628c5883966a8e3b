import { describe, expect, it } from 'vitest'
import { scoredResult, unscoredResult } from '@/lib/domain/scoring/verifier-result'
import { CHECK, PERSON } from '@/test/compose/job'
import { measureAgreement } from './agreement'
import { compareWithPeople } from './judge-agreement'
import { compareReviewers } from './reviewer-agreement'
import { describeBar, describeLeftOut, describeShare, readAlpha, readKappa } from './wording'

const LISTING = { limit: 5, withHeldOut: true }
const UNBARRED = { ...CHECK, minimum: null }

function trial(result, score, grades: number[] = []) {
  const named = grades.map((score, index) => ({ reviewer: `reviewer ${index}`, score, scores: {} }))
  return {
    id: 'trial',
    task: 'task',
    agent: 'agent',
    score,
    grades: named,
    final: null,
    is_held_out: false,
    automatic: result ? [result] : [],
  }
}

/** Each pair is the Verifier's value and people's score. */
function compare(pairs, verifier = CHECK, people = PERSON) {
  return compareWithPeople(
    verifier,
    people,
    pairs.map(([value, score]) => trial(scoredResult(verifier, value), score)),
    LISTING,
  )
}

function ofTable(...counts: number[]) {
  const cells = [
    [1, 1],
    [1, 0],
    [0, 1],
    [0, 0],
  ]
  return compare(counts.flatMap((count, cell) => Array(count).fill(cells[cell])))
}

describe('a Verifier against people', () => {
  it('gives the table, kappa and share of a textbook case, and lists few of its disagreements', () => {
    const judge = ofTable(20, 5, 10, 15)
    expect(judge.confusion).toEqual({
      both_pass: 20,
      only_verifier_passes: 5,
      only_people_pass: 10,
      both_fail: 15,
    })
    expect(readKappa(judge)).toMatchObject({ figure: '0.40', words: 'Fair agreement', isDoubtful: false })
    expect(describeShare(judge)).toBe('35 of 50 Trials (70.0%)')
    expect(judge.disagreements).toHaveLength(5)
  })

  it("lists a check's held-out mistakes only until it is tuned", () => {
    const graded = Array(20).fill({ ...trial(scoredResult(CHECK, 1), 0), is_held_out: true })
    const listed = (tried: string[]) =>
      measureAgreement([CHECK], {
        people: PERSON,
        graded,
        is_audit: true,
        awaiting: 0,
        tried: new Set(tried),
      }).verifiers[0]!.disagreements.length
    expect([listed([]), listed(['check'])]).toEqual([5, 0])
  })

  it.each([
    [[30, 0, 0, 0], '—', 'both sides passed'],
    [[0, 0, 0, 0], '—', 'scored none'],
    [[5, 0, 0, 5], '1.00', 'at least 20'],
    [[20, 10, 0, 0], '0.00', 'Verifier failed no Trial'],
    [[2, 8, 0, 20], '0.25', 'People passed only 2 Trials'],
  ])('casts doubt on the table %j', (counts, figure, words) => {
    expect(readKappa(ofTable(...counts))).toMatchObject({
      figure,
      words: expect.stringContaining(words),
      isDoubtful: true,
    })
  })

  it('never rounds up to full agreement, and calls no agreement so', () => {
    expect(readKappa(ofTable(500, 1, 0, 500)).figure).toBe('0.99')
    expect(readKappa(ofTable(5, 10, 10, 5))).toMatchObject({
      figure: '-0.33',
      words: 'No better than chance',
    })
  })

  it('holds each side to its minimum, or else to the midpoint, and says which', () => {
    const pairs = [
      [0.5, 0.5],
      [0.49, 0.7],
      [1, 0.49],
    ]
    const unbarred = compare(pairs, UNBARRED)
    expect(unbarred.confusion).toMatchObject({ both_pass: 1, only_people_pass: 1, only_verifier_passes: 1 })
    expect(describeBar(unbarred.bar!)).toMatch(/no minimum.*0\.5 or more, the midpoint/)
    expect(unbarred.disagreements.map(({ people }) => people.score)).toEqual([0.49, 0.7])
    const barred = compare(pairs, CHECK, { ...PERSON, minimum: 0.8 })
    expect(barred).toMatchObject({ bar: { kind: 'minimum', score: 1 }, confusion: { both_fail: 2 } })
    expect(compare([[true, 1]], UNBARRED).bar).toEqual({ kind: 'own' })
  })

  it('gives no figure for a score with neither a minimum nor a known scale', () => {
    const judge = compare(
      [
        [40, 1],
        [0.2, 0],
      ],
      UNBARRED,
    )
    expect(judge).toMatchObject({ bar: null, trials: 0, kappa: null })
    expect(readKappa(judge).words).toMatch(/do not run from 0 to 1/)
  })

  it('leaves out and counts the Trials to which it gave no score', () => {
    const results = [
      scoredResult(CHECK, 1),
      unscoredResult(CHECK, 'abstained'),
      unscoredResult(CHECK, 'failed'),
      null,
    ]
    const judge = compareWithPeople(
      CHECK,
      PERSON,
      results.map((result) => trial(result, 1)),
      LISTING,
    )
    expect(judge.trials).toBe(1)
    expect(judge.left_out).toEqual({ abstained: 1, broke: 1, unchecked: 1 })
    expect(describeLeftOut(judge)).toMatch(/1 .*abstained, 1 .*broke, 1 .*not check/)
  })
})

describe('reviewers against each other', () => {
  const compareGrades = (...items: number[][]) =>
    compareReviewers(
      PERSON.criteria,
      items.map((grades) => trial(null, 0, grades)),
    )

  it('has no figure where each Trial has one grade', () => {
    expect(compareGrades([1], [0])).toBeNull()
  })

  it('takes grades a rounding error apart as the same', () => {
    const reviewers = compareGrades([0.1 + 0.2, 0.3], [0.3, 0.3])!
    expect(reviewers).toMatchObject({ alpha: null, split: 0 })
    expect(readAlpha(reviewers).words).toBe('Undefined: every grade is the same')
  })

  it('lists the widest spread first', () => {
    const reviewers = compareGrades([0.5, 0.75], [1, 1], [0, 1, 1], [0])!
    expect(reviewers).toMatchObject({ trials: 3, reviewers: 3, split: 2 })
    expect(reviewers.disagreements.map(({ grades }) => grades.length)).toEqual([3, 2])
  })
})
