import clsx from 'clsx'
import dynamic from 'next/dynamic'
import type { ReactNode } from 'react'
import type { PointsData } from '../data/marks'
import { AgentLegend } from './legends'

const PointsPlot = dynamic(async () => (await import('../plots/points-plot')).PointsPlot, { ssr: false })

const MANY_AGENTS = 6

/** Many labels do not fit a narrow card, so there a legend takes their place. */
export function PointsChart({ label, data }: { label: string; data: PointsData }): ReactNode {
  const labelled = data.points.filter((point) => point.label)
  // A chart over time has a legend of its own.
  const isCrowded = !data.dividers && labelled.length > MANY_AGENTS
  return (
    <>
      <div
        className={clsx(
          'relative mx-4 my-2',
          data.dividers ? 'h-44' : 'h-64',
          isCrowded && '@max-sm:**:data-label:hidden @sm:h-96',
        )}
      >
        <div className="plot">
          <PointsPlot label={label} data={data} />
        </div>
      </div>
      {isCrowded && (
        <div className="@sm:hidden">
          <AgentLegend agents={labelled.map(({ agent, qualifier }) => ({ ...agent, qualifier }))} />
        </div>
      )}
    </>
  )
}
