import fc from 'fast-check'
import { expect, it } from 'vitest'
import { ALIGNED_TURNS_PER_PAGE, rangesOfTurns } from './alignment'

function pageOfTurns(turns: (number | null)[], from: number) {
  const firsts = new Map<number, number>()
  turns.forEach((turn, index) => {
    if (turn === null || turn < from) return
    const slot = Math.min(turn, from + ALIGNED_TURNS_PER_PAGE)
    if (!firsts.has(slot)) firsts.set(slot, index + 1)
  })
  return rangesOfTurns(from, firsts, turns.length)
}

it('puts each record once, in order, under the highest turn so far, however turns are numbered', () => {
  fc.assert(
    fc.property(fc.array(fc.option(fc.integer({ min: 1, max: 250 })), { maxLength: 30 }), (turns) => {
      const placed = [0, 100, 200]
        .flatMap((from) => pageOfTurns(turns, from))
        .flatMap((range, turn) =>
          range
            ? Array.from({ length: range.to - range.from + 1 }, (_, index) => [range.from + index, turn])
            : [],
        )
      expect(placed).toEqual(
        turns.map((_, index) => [index + 1, Math.max(...turns.slice(0, index + 1).map(Number))]),
      )
    }),
    { seed: 7 },
  )
})
