import { expect, it } from 'vitest'
import { randomDrawP } from './random-draw'

it("gives twice the tails of Fisher's tea tasting, whose chances are 1, 16, 36, 16 and 1 in 70", () => {
  const found = [0, 1, 2, 3, 4].map((markedDrawn) =>
    randomDrawP({ all: 8, marked: 4, drawn: 4, markedDrawn }),
  )
  expect(found).toEqual([2, 34, 70, 34, 2].map((ways) => expect.closeTo(ways / 70, 12)))
})

it('finds nothing odd in a draw of all, or in a large and even one', () => {
  expect(randomDrawP({ all: 9, marked: 7, drawn: 9, markedDrawn: 7 })).toBe(1)
  expect(randomDrawP({ all: 200_000, marked: 100_000, drawn: 50_000, markedDrawn: 25_000 })).toBe(1)
})
