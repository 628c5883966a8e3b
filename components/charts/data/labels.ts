import type { ChartAgent } from '../chart-agent'

const LONGEST_NAME = 26
const LONGEST_BESIDE_JOB = 16

/** Long names tend to differ at their ends, so the cut is in the middle. */
function shorten(text: string, length: number): string {
  const letters = [...text]
  if (letters.length <= length) return text
  const head = Math.floor(length / 2)
  return `${letters.slice(0, head).join('')}…${letters.slice(head + 1 - length).join('')}`
}

/** Names that fit beside a point. The vendor before a slash goes, unless it alone tells two apart. */
export function shortLabels(agents: readonly Pick<ChartAgent, 'name' | 'job_label'>[]): string[] {
  const bare = (name: string): string => name.replace(/^.*\/(?=.)/, '')
  return agents.map(({ name, job_label }) => {
    const needsVendor = agents.some((other) => other.name !== name && bare(other.name) === bare(name))
    const own = needsVendor ? name : bare(name)
    if (job_label === null) return shorten(own, LONGEST_NAME)
    if (agents.every((other) => other.name === name)) return shorten(job_label, LONGEST_NAME)
    return `${shorten(own, LONGEST_BESIDE_JOB)} · ${shorten(job_label, LONGEST_BESIDE_JOB + 8)}`
  })
}

export interface Box {
  x: number
  y: number
  width: number
  height: number
}

export interface Anchor {
  x: number
  y: number
  /** Of its label. */
  width: number
}

/** A straight piece of a line or an interval. */
export type Stroke = readonly [from: { x: number; y: number }, to: { x: number; y: number }]

export const LABEL_HEIGHT = 14
const MARK_RADIUS = 9
const PLAINLY_NEARER = 6
const LONGEST_WITHOUT_LEADER = 15
const DISTANCES = [12, 22, 36, 52, 70, 92, 118]
/** Clockwise from the right, in the order tried. Straight up or down would lie on the point's own interval. */
const ANGLES = [0, 180, -35, 35, -145, 145, -65, 65, -115, 115, -90, 90].map(
  (degrees) => (degrees * Math.PI) / 180,
)

/** A label further off than this is harder to match with its point than one that a line crosses. */
const NEAR_PLACES = 2 * ANGLES.length

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
}

function placesAround({ x, y, width }: Anchor, area: Box): Box[] {
  return DISTANCES.flatMap((distance) =>
    ANGLES.map((angle) => {
      const [across, down] = [Math.cos(angle), Math.sin(angle)]
      const side = Math.sign(Math.round(across * 10))
      const left = x + across * distance + ((side - 1) * width) / 2
      return {
        x: Math.max(area.x, Math.min(left, area.x + area.width - width)),
        y: y + down * (distance + LABEL_HEIGHT / 2) - LABEL_HEIGHT / 2,
        width,
        height: LABEL_HEIGHT,
      }
    }),
  ).filter((box) => box.width <= area.width && box.y >= area.y && box.y + box.height <= area.y + area.height)
}

function crosses([from, to]: Stroke, box: Box): boolean {
  const [across, down] = [to.x - from.x, to.y - from.y]
  const bounds = {
    x: Math.min(from.x, to.x),
    y: Math.min(from.y, to.y),
    width: Math.abs(across),
    height: Math.abs(down),
  }
  const sides = [box.x, box.x + box.width].flatMap((x) =>
    [box.y, box.y + box.height].map((y) => Math.sign(across * (y - from.y) - down * (x - from.x))),
  )
  return overlaps(bounds, box) && sides.includes(1) && sides.includes(-1)
}

type Spot = Pick<Anchor, 'x' | 'y'>

/** The spot of a box's edge that is nearest to a point. */
export function nearestIn(box: Box, { x, y }: Spot): Spot {
  const clamp = (value: number, low: number, size: number): number =>
    Math.min(Math.max(value, low), low + size)
  return { x: clamp(x, box.x, box.width), y: clamp(y, box.y, box.height) }
}

export function distanceTo(box: Box, point: Spot): number {
  const near = nearestIn(box, point)
  return Math.hypot(near.x - point.x, near.y - point.y)
}

export interface PlacedLabel extends Box {
  /** It is far from its point, or about as near to another, so a line must join the two. */
  needsLeader: boolean
}

/**
 * For each label, a near place that covers no point and no other label. If it can, that place is plainly nearer to its
 * own point than to any other, and then on no stroke either. Null where there is none.
 */
export function placeLabels(
  anchors: readonly Anchor[],
  area: Box,
  strokes: readonly Stroke[] = [],
  unlabelled: readonly Spot[] = [],
): (PlacedLabel | null)[] {
  const size = 2 * MARK_RADIUS
  const points = [...anchors, ...unlabelled]
  const taken = points.map(({ x, y }) => ({
    x: x - MARK_RADIUS,
    y: y - MARK_RADIUS,
    width: size,
    height: size,
  }))
  return anchors.map((anchor) => {
    const free = placesAround(anchor, area).filter((box) => !taken.some((other) => overlaps(box, other)))
    const isClear = (box: Box): boolean => !strokes.some((stroke) => crosses(stroke, box))
    const isOwn = (box: Box): boolean =>
      points.every(
        (other) => other === anchor || distanceTo(box, other) > distanceTo(box, anchor) + PLAINLY_NEARER,
      )
    const own = free.slice(0, NEAR_PLACES).filter(isOwn)
    const isApart = (box: Box): boolean =>
      points.every((other) => distanceTo(box, other) > LONGEST_WITHOUT_LEADER)
    const place = own.find(isClear) ?? own[0] ?? free.find(isApart) ?? free[0]
    if (!place) return null
    taken.push(place)
    return { ...place, needsLeader: !isOwn(place) || distanceTo(place, anchor) > LONGEST_WITHOUT_LEADER }
  })
}
