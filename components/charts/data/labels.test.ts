import fc from 'fast-check'
import { expect, it } from 'vitest'
import { distanceTo, overlaps, placeLabels, shortLabels } from './labels'

const area = { x: 0, y: 0, width: 540, height: 370 }

it('never lays a label over another, over a point or outside the chart', () => {
  const anchor = fc.record({ x: fc.nat(540), y: fc.nat(370), width: fc.integer({ min: 10, max: 220 }) })
  fc.assert(
    fc.property(fc.array(anchor, { minLength: 1, maxLength: 12 }), (anchors) => {
      const boxes = placeLabels(anchors, area).filter(Boolean)
      expect(boxes.length).toBeGreaterThan(0)
      for (const box of boxes) {
        expect(boxes.filter((other) => overlaps(box, other))).toEqual([box])
        expect(anchors.some(({ x, y }) => overlaps(box, { x, y, width: 1, height: 1 }))).toBe(false)
        expect(box.x >= 0 && box.x + box.width <= area.width).toBe(true)
      }
    }),
    { seed: 1 },
  )
})

it('on a phone, sets each label nearest to its own point, or joins the two with a line', () => {
  const anchor = fc.record({ x: fc.nat(270), y: fc.nat(200), width: fc.integer({ min: 40, max: 170 }) })
  fc.assert(
    fc.property(fc.array(anchor, { minLength: 2, maxLength: 6 }), (anchors) => {
      placeLabels(anchors, { ...area, width: 270, height: 200 }).forEach((box, index) => {
        if (!box || box.needsLeader) return
        const distances = anchors.map((point) => distanceTo(box, point))
        expect(distances.filter((distance) => distance <= distances[index])).toHaveLength(1)
      })
    }),
    { seed: 1 },
  )
  const pair = [100, 190].map((x) => ({ x, y: 100, width: 65 }))
  expect(placeLabels(pair, area)).toMatchObject([
    { x: 23, needsLeader: false },
    { x: 202, needsLeader: false },
  ])
})

it('moves a label off a line that leaves its point, and off an interval beside it', () => {
  const point = { x: 100, y: 200, width: 150 }
  expect(placeLabels([point], area)[0]).toMatchObject({ x: 112, y: 193 })
  const [underLine] = placeLabels([point], area, [[point, { x: 400, y: 100 }]])
  expect(underLine.y).toBeGreaterThan(point.y)
  const [leftOfBar] = placeLabels([{ ...point, width: 50 }], area, [
    [
      { x: 130, y: 0 },
      { x: 130, y: 370 },
    ],
  ])
  expect(leftOfBar.x + leftOfBar.width).toBeLessThan(point.x)
})

it('finds room for twelve labels on one point', () => {
  expect(placeLabels(Array(12).fill({ x: 270, y: 180, width: 150 }), area)).not.toContain(null)
})

it('drops a vendor only where the names still differ, and keeps the end of a long name', () => {
  const names = ['openai/gpt-5', 'a/llama', 'b/llama', 'a-model-with-a-very-long-name-2025-05-14']
  expect(shortLabels(names.map((name) => ({ name, job_label: null })))).toEqual([
    'gpt-5',
    'a/llama',
    'b/llama',
    'a-model-with-…e-2025-05-14',
  ])
})
