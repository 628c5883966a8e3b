import type { ReactNode } from 'react'
import { usePlotArea, useXAxisScale, useYAxisScale, ZIndexLayer } from 'recharts'
import { LABEL_HEIGHT, nearestIn, placeLabels, type Stroke } from '../data/labels'
import type { PointsData } from '../data/marks'

const FONT_SIZE = 11
/** Over the lines and under the marks. */
const LAYER = 550
const ARROW_ROOM = 7

function widthOf(text: string): number {
  const pen = document.createElement('canvas').getContext('2d')
  if (!pen) return text.length * FONT_SIZE
  pen.font = `${FONT_SIZE}px ${getComputedStyle(document.body).fontFamily}`
  return pen.measureText(text).width + 4
}

export function PointLabels({ points, lines }: PointsData): ReactNode {
  const [area, toX, toY] = [usePlotArea(), useXAxisScale(), useYAxisScale()]
  if (!area || !toX || !toY) return null
  const at = (x: number, y: number): Stroke[0] => ({ x: toX(x) ?? 0, y: toY(y) ?? 0 })
  const anchors = points.flatMap(({ x, y, label: name, qualifier = '', bound, agent }) => {
    if (!name) return []
    const [label, indent] = [name + qualifier, bound === 'lower' ? ARROW_ROOM : 0]
    return [{ ...at(x, y), width: widthOf(label) + indent, label, indent, agent }]
  })
  const strokes = [
    ...points.flatMap(({ x, interval }): Stroke[] =>
      interval ? [[at(x, interval[0]), at(x, interval[1])]] : [],
    ),
    ...lines.flatMap(({ points: along }) =>
      along.flatMap(({ x, y }, index): Stroke[] => {
        const next = along[index + 1]
        return next ? [[at(x, y), at(next.x, next.y)]] : []
      }),
    ),
  ]
  const boxes = placeLabels(
    anchors,
    { ...area, y: 0, height: area.y + area.height + LABEL_HEIGHT / 2 },
    strokes,
    points.filter(({ label }) => !label).map(({ x, y }) => at(x, y)),
  )
  return (
    <ZIndexLayer zIndex={LAYER}>
      {anchors.map(({ x, y, label, indent, agent }, index) => {
        const box = boxes[index]
        if (!box) return null
        const near = nearestIn(box, { x, y })
        return (
          <g key={agent.key} data-label pointerEvents="none">
            {box.needsLeader && (
              <path d={`M${x} ${y}L${near.x} ${near.y}`} stroke={agent.color} strokeWidth={0.75} />
            )}
            <text
              data-mark="label"
              x={box.x + 2 + indent}
              y={box.y + LABEL_HEIGHT / 2}
              dominantBaseline="central"
              fontSize={FONT_SIZE}
              fill={`color-mix(in oklab, ${agent.color} 55%, var(--color-ink))`}
              stroke="var(--color-surface)"
              strokeWidth={4}
              strokeLinejoin="round"
              paintOrder="stroke"
            >
              {label}
            </text>
          </g>
        )
      })}
    </ZIndexLayer>
  )
}
