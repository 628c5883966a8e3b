import { type MouseEvent, type ReactNode, useId } from 'react'
import {
  Bar,
  type BarShapeProps,
  ComposedChart,
  ReferenceLine,
  Scatter,
  type ScatterShapeProps,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts'
import { useRouter } from '@/components/ui/link'
import type { Row, RowsData, Span } from '../data/marks'
import { AtLeastArrow, Marker } from '../frame/marker'
import { AXIS_TEXT, axisProps, EntryTooltip, TOOLTIP } from './parts'

const BAR_SIZE = 8
const AXIS_HEIGHT = 16
/** Recharts centres a mark in its row. This moves it down to the row's track. */
const ON_TRACK = 'translate-y-[calc(var(--row)/2-12px)]'

interface SpanMarkProps extends Pick<BarShapeProps, 'x' | 'y' | 'width'> {
  span: Span
  color: string
  stripes: string
}

function SpanMark({ x, y, width, span, color, stripes }: SpanMarkProps): ReactNode {
  const { color: fill = color, opacity = 1, hatched } = span.paint
  const height = span.thin ? 2 : BAR_SIZE
  // A pixel parts neighbours, and one Trial in thousands still shows.
  const box = { x, y: y + (BAR_SIZE - height) / 2, width: Math.max(width - 1, 2), height, rx: 2 }
  return (
    <g data-mark="span" data-href={span.href} className={ON_TRACK}>
      <rect {...box} y={y - BAR_SIZE} height={3 * BAR_SIZE} fill="transparent" />
      <rect
        {...box}
        fill={fill}
        fillOpacity={span.open ? opacity * 0.4 : opacity}
        stroke={span.open ? fill : undefined}
        strokeDasharray="3 2"
      />
      {hatched && <rect {...box} fill={`url(#${stripes})`} />}
    </g>
  )
}

function drawOnTrack(mark: (row: Row) => ReactNode): (props: ScatterShapeProps) => ReactNode {
  return function TrackMark({ cx, cy, payload }) {
    const drawn = mark(payload)
    return drawn ? (
      <g className={ON_TRACK}>
        <g transform={`translate(${cx} ${cy})`}>{drawn}</g>
      </g>
    ) : null
  }
}

const drawPoint = drawOnTrack(
  ({ point, agent }) =>
    typeof point === 'number' && (
      <g data-mark="point">
        <Marker look={agent} />
      </g>
    ),
)
const drawArrow = drawOnTrack(
  ({ atLeast, agent }) => atLeast !== undefined && <AtLeastArrow color={agent.color} />,
)

/** It crosses each track and stops short of the labels between them. */
function ZeroLine({ x1, y1, y2, rows }: { x1: number; y1: number; y2: number; rows: number }): ReactNode {
  const rowHeight = Math.abs(y2 - y1) / rows
  const strokes = Array.from({ length: rows }, (_, index) => `M${x1} ${(index + 0.5) * rowHeight - 7}v14`)
  return <path d={strokes.join('')} className={ON_TRACK} stroke="var(--color-ink)" />
}

export function RowsPlot({ label, rows, axis }: RowsData & { label: string }): ReactNode {
  const router = useRouter()
  const stripes = useId()
  const layers = Array.from(
    { length: Math.max(1, ...rows.map(({ spans }) => spans.length)) },
    (_, layer) => layer,
  )

  function follow({ target, currentTarget, clientY }: MouseEvent<HTMLElement>): void {
    const { top, height } = currentTarget.getBoundingClientRect()
    const row = rows[Math.floor(((clientY - top) / (height - AXIS_HEIGHT)) * rows.length)]
    const span = target instanceof Element ? target.closest('[data-href]') : null
    const href = span?.getAttribute('data-href') ?? row?.href
    if (href) router.push(href)
  }

  function drawSpan(layer: number, { x, y, width, payload }: BarShapeProps): ReactNode {
    const { spans, agent }: Row = payload
    const span = spans[layer]
    return span && <SpanMark {...{ x, y, width, span, stripes }} color={agent.color} />
  }

  // The links under this layer are the keyboard's way to the same places.
  return (
    <div role="presentation" className="size-full **:cursor-pointer" onClick={follow}>
      <ComposedChart
        responsive
        width="100%"
        height="100%"
        layout="vertical"
        aria-label={label}
        data={rows}
        barGap={-BAR_SIZE}
        margin={{ top: 0, right: 0, bottom: 0, left: 0 }}
      >
        <pattern
          id={stripes}
          width={4}
          height={4}
          patternUnits="userSpaceOnUse"
          patternTransform="rotate(45)"
        >
          <rect width={1.5} height={4} fill="var(--color-surface)" />
        </pattern>
        <YAxis type="category" dataKey="agent.key" hide />
        <XAxis
          {...axisProps(axis)}
          tick={AXIS_TEXT}
          height={AXIS_HEIGHT}
          tickLine={axis.logarithmic && { stroke: 'var(--color-line-strong)', transform: 'translate(0 -5)' }}
          tickSize={axis.logarithmic ? 4 : 0}
          tickMargin={axis.logarithmic ? -4 : 0}
          interval="preserveStartEnd"
        />
        <Tooltip
          {...TOOLTIP}
          content={({ active, label: key }) => {
            const row = rows.find(({ agent }) => agent.key === key)
            return active && row && <EntryTooltip entry={row} />
          }}
        />
        {layers.map((layer) => (
          <Bar
            key={layer}
            dataKey={({ spans }: Row) => (spans[layer] ? [spans[layer].from, spans[layer].to] : null)}
            shape={(props: BarShapeProps) => drawSpan(layer, props)}
            barSize={BAR_SIZE}
            isAnimationActive={false}
          />
        ))}
        {axis.domain[0] < 0 && (
          <ReferenceLine x={0} shape={(line) => <ZeroLine {...line} rows={rows.length} />} />
        )}
        <Scatter dataKey="point" shape={drawPoint} isAnimationActive={false} />
        <Scatter dataKey="atLeast" shape={drawArrow} isAnimationActive={false} />
      </ComposedChart>
    </div>
  )
}
