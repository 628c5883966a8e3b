import type { ComparisonVerdict } from '@/lib/results/schemas/comparison'
import type { MarkedAgent } from '../chart-agent'

/** A line of a tooltip and a cell of the table. */
export type Fact = [label: string, value: string, href?: string]

/** What stands behind a mark. */
export interface Entry {
  agent: MarkedAgent
  href: string
  facts: Fact[]
}

export interface Axis {
  domain: [low: number, high: number]
  ticks: number[]
  format: (tick: number) => string
  logarithmic?: boolean
}

export interface Paint {
  /** Without one, the Agent's own. */
  color?: string
  opacity?: number
  hatched?: boolean
}

export interface LegendItem {
  label: string
  paint: Paint
}

export interface Span {
  from: number
  to: number
  paint: Paint
  /** A lower bound. */
  open?: boolean
  thin?: boolean
  href?: string
}

export interface Row extends Entry {
  /** Null is unknown. */
  value: string | null
  detail: string
  verdict?: { kind: ComparisonVerdict; text: string }
  spans: Span[]
  point?: number | null
  /** Where an arrow says that there is more than is drawn. */
  atLeast?: number
}

/** A row for each Agent, on one axis. */
export interface RowsData {
  rows: Row[]
  axis: Axis
  legend?: LegendItem[]
}

export interface Point extends Entry {
  x: number
  y: number
  interval?: readonly [number, number] | null
  label?: string
  /** What qualifies it, such as “(at least)”. It follows the name wherever that stands. */
  qualifier?: string
  /** The true x is at least, or at most, the one drawn. */
  bound?: 'lower' | 'upper'
  /** It does not stand on a par with the others, and is not ranked. */
  hollow?: boolean
  ringed?: boolean
}

export interface Line {
  points: Point[]
  /** Without one, it is the frontier. */
  color?: string
}

export interface PointsData {
  points: Point[]
  lines: Line[]
  x: Axis & { title?: string }
  y: Axis
  /** Upright lines, across which the points do not measure the same thing. */
  dividers?: { at: number[]; label: string }
}
