import type { ReactNode } from 'react'
import type { SeriesLook } from '../series-colors'

const CIRCLE = 'M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0'
const SQUARE = 'M-4.5-4.5h9v9h-9z'
const TRIANGLE = 'M0-5.5 6 5H-6z'
const DIAMOND = 'M0-6 6 0 0 6-6 0z'
const CROSS = 'M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z'
const WEDGE = 'M0 5.5 6-5H-6z'
const SHAPES = [CIRCLE, SQUARE, TRIANGLE, DIAMOND, CROSS, WEDGE]

/** An Agent's mark, around the origin of an SVG. */
export function Marker({ look, hollow }: { look: SeriesLook; hollow?: boolean }): ReactNode {
  return (
    <path
      d={SHAPES[look.namesake % SHAPES.length]}
      fill={hollow ? 'var(--color-surface)' : look.color}
      stroke={hollow ? look.color : 'var(--color-surface)'}
      strokeWidth={hollow ? 1.5 : 3}
      paintOrder={hollow ? undefined : 'stroke'}
    />
  )
}

/** Points right from the origin: the true figure lies somewhere that way. */
export function AtLeastArrow({ color }: { color: string }): ReactNode {
  return (
    <path data-mark="at-least" d="M0 0h11m-4-3.5 4 3.5-4 3.5" fill="none" stroke={color} strokeWidth={1.5} />
  )
}
