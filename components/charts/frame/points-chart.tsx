import clsx from 'clsx'
import dynamic from 'next/dynamic'
import type { ReactNode } from 'react'
import type { PointsData } from '../data/marks'

const PointsPlot = dynamic(async () => (await import('../plots/points-plot')).PointsPlot, { ssr: false })

const MANY_LABELS = 6

export function PointsChart({ label, data }: { label: string; data: PointsData }): ReactNode {
  const isCrowded = data.points.filter((point) => point.label).length > MANY_LABELS
  return (
    <div className={clsx('relative mx-4 my-2', isCrowded ? 'h-104' : 'h-64')}>
      <div className="plot">
        <PointsPlot label={label} data={data} />
      </div>
    </div>
  )
}
