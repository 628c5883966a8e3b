import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { weightedMean } from '@/lib/domain/scoring/rubric'
import { cohenKappa, krippendorffAlpha } from './agreement'

const SEEDED = { seed: 6, numRuns: 200 }

describe('kappa', () => {
  // prettier-ignore
  it.each([
    [[[20, 5], [10, 15]], 0.4],
    [[[45, 15], [25, 15]], 0.1304],
    [[[0, 4, 1], [0, 8, 0], [0, 1, 5]], 0.4842],
    [[[3, 0], [0, 9]], 1],
    [[[0, 5], [5, 0]], -1],
    [[[7, 3], [0, 0]], 0],
    [[[0, 10], [0, 0]], 0],
  ])('of %j is %d', (table, kappa) => {
    expect(cohenKappa(table)).toBeCloseTo(kappa, 4)
  })

  it.each([
    [8, 0],
    [0, 8],
    [0, 0],
  ])('is undefined for %i shared passes and %i shared fails alone', (passes, fails) => {
    expect(
      cohenKappa([
        [passes, 0],
        [0, fails],
      ]),
    ).toBeNull()
  })

  it('lies within ±1, whichever rater or class comes first and however often the items repeat', () => {
    fc.assert(
      fc.property(fc.nat(50), fc.nat(50), fc.integer({ min: 1, max: 50 }), fc.nat(50), (a, b, c, d) => {
        const kappa = cohenKappa([
          [a, b],
          [c, d],
        ])
        expect(Math.abs(kappa!)).toBeLessThanOrEqual(1)
        expect(
          cohenKappa([
            [a, c],
            [b, d],
          ]),
        ).toBe(kappa)
        expect(
          cohenKappa([
            [d, c],
            [b, a],
          ]),
        ).toBe(kappa)
        expect(
          cohenKappa([
            [3 * a, 3 * b],
            [3 * c, 3 * d],
          ]),
        ).toBe(kappa)
      }),
      SEEDED,
    )
  })
})

describe('alpha', () => {
  /** Krippendorff's example of three raters, a row each, with a dot for no rating. */
  const ROWS = ['.....34121133.3', '1.213343.......', '..21344.21133.4']
  const ITEMS = Array.from({ length: 15 }, (_, item) =>
    ROWS.flatMap((row) => (row[item] === '.' ? [] : [Number(row[item])])),
  )

  it('gives the published value', () => {
    expect(krippendorffAlpha(ITEMS)).toBeCloseTo(0.810845, 6)
  })

  it('gives the published nominal value, as the mean over classes weighted by their chance disagreement', () => {
    const all = ITEMS.filter((ratings) => ratings.length > 1).flat()
    const classes = [1, 2, 3, 4].map((each) => {
      const count = all.filter((rating) => rating === each).length
      const marks = ITEMS.map((ratings) => ratings.map((rating) => Number(rating === each)))
      return { value: krippendorffAlpha(marks)!, weight: count * (all.length - count) }
    })
    expect(weightedMean(classes)).toBeCloseTo(0.691358, 6)
  })

  it.each([[[]], [[[1], [2]]], [[[0.1, 0.1, 0.1], [0.1, 0.1], [5]]]])('is undefined for %j', (items) => {
    expect(krippendorffAlpha(items)).toBeNull()
  })

  const ratings = fc.array(fc.integer({ min: 1, max: 5 }), { maxLength: 4 })
  const varied = fc.array(ratings, { maxLength: 12 }).map((items) => [...items, [1, 1], [2, 2]])
  const squaredGaps = (values) =>
    values.flatMap((a) => values.map((b) => (a - b) ** 2)).reduce((a, b) => a + b)

  it('equals its definition by pairs of ratings', () => {
    fc.assert(
      fc.property(varied, (items) => {
        const paired = items.filter((item) => item.length > 1)
        const observed = paired.reduce((sum, item) => sum + squaredGaps(item) / (item.length - 1), 0)
        const expected = squaredGaps(paired.flat()) / (paired.flat().length - 1)
        expect(krippendorffAlpha(items)).toBeCloseTo(1 - observed / expected, 9)
      }),
      SEEDED,
    )
  })

  it('is moved by neither the scale, the order nor an item that was rated once', () => {
    fc.assert(
      fc.property(varied, (items) => {
        const moved = items.map((item) => item.map((rating) => 7 - rating / 4).reverse()).reverse()
        expect(krippendorffAlpha([...moved, [99]])).toBeCloseTo(krippendorffAlpha(items)!, 9)
      }),
      SEEDED,
    )
  })
})
