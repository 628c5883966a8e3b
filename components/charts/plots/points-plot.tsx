import type { ReactNode } from 'react'
import {
  CartesianGrid,
  Curve,
  ReferenceLine,
  Scatter,
  ScatterChart,
  type ScatterShapeProps,
  Tooltip,
  useXAxisScale,
  useYAxisScale,
  XAxis,
  YAxis,
} from 'recharts'
import { useRouter } from '@/components/ui/link'
import type { Point, PointsData } from '../data/marks'
import { AtLeastArrow, Marker } from '../frame/marker'
import { AXIS_TEXT, axisProps, EntryTooltip, TOOLTIP } from './parts'
import { PointLabels } from './point-labels'

const FRONTIER = 'var(--color-muted)'

/** More would run into each other at full size. */
const MANY_POINTS = 16

function drawPoint({ cx, cy, payload }: ScatterShapeProps, scale: number): ReactNode {
  const { agent, bound, hollow, ringed }: Point = payload
  return (
    <g data-mark="point" transform={`translate(${cx} ${cy})`} className="cursor-pointer">
      <circle r={10} fill="transparent" />
      {bound === 'lower' && (
        <g transform="translate(5)">
          <AtLeastArrow color={agent.color} />
        </g>
      )}
      <g transform={`scale(${scale})`}>
        <Marker look={agent} hollow={hollow} />
      </g>
      {ringed && <circle data-mark="frontier" r={8.5} fill="none" stroke={FRONTIER} />}
    </g>
  )
}

function LinesAndIntervals({ points, lines }: PointsData): ReactNode {
  const [toX, toY] = [useXAxisScale(), useYAxisScale()]
  if (!toX || !toY) return null
  const at = (x: number, y: number): { x: number; y: number } => ({ x: toX(x) ?? 0, y: toY(y) ?? 0 })
  return (
    <g fill="none">
      {points.map(({ x, interval, agent }, index) => (
        <Curve
          key={index}
          points={interval?.map((end) => at(x, end))}
          stroke={agent.color}
          strokeOpacity={0.3}
          strokeWidth={2}
          strokeLinecap="round"
        />
      ))}
      {lines.map(({ points: along, color }, index) => (
        <Curve
          key={index}
          points={along.map(({ x, y }) => at(x, y))}
          stroke={color ?? FRONTIER}
          strokeWidth={color ? 1.5 : 1}
          strokeDasharray={color ? undefined : '4 3'}
        />
      ))}
    </g>
  )
}

export function PointsPlot({ label, data }: { label: string; data: PointsData }): ReactNode {
  const router = useRouter()
  const { points, x, y, dividers } = data
  return (
    <ScatterChart
      responsive
      width="100%"
      height="100%"
      aria-label={label}
      margin={{ top: 16, right: 12, bottom: 0, left: 0 }}
    >
      <CartesianGrid vertical={false} stroke="var(--color-line)" zIndex={-100} />
      <XAxis
        {...axisProps(x)}
        dataKey="x"
        tick={AXIS_TEXT}
        height={x.title ? 44 : 24}
        tickMargin={6}
        interval="preserveStartEnd"
        minTickGap={x.title ? 5 : 24}
        label={x.title ? { ...AXIS_TEXT, value: x.title, position: 'insideBottom', offset: 2 } : undefined}
      />
      <YAxis {...axisProps(y)} dataKey="y" tick={AXIS_TEXT} width="auto" interval={0} />
      <Tooltip
        {...TOOLTIP}
        content={({ active, payload: [item] }) => active && item && <EntryTooltip entry={item.payload} />}
      />
      {dividers?.at.map((at, index) => (
        <ReferenceLine
          key={at}
          x={at}
          stroke="var(--color-muted)"
          strokeDasharray="2 3"
          label={index === dividers.at.length - 1 && { ...AXIS_TEXT, value: dividers.label, position: 'top' }}
        />
      ))}
      <LinesAndIntervals {...data} />
      <PointLabels {...data} />
      <Scatter
        data={points}
        shape={(props: ScatterShapeProps) => drawPoint(props, points.length > MANY_POINTS ? 0.7 : 1)}
        isAnimationActive={false}
        onClick={(_, index) => points[index] && router.push(points[index].href)}
      />
    </ScatterChart>
  )
}
