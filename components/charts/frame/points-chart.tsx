import clsx from 'clsx'
import dynamic from 'next/dynamic'
import type { ReactNode } from 'react'
import type { PointsData } from '../data/marks'
import { AgentLegend } from './legends'

const PointsPlot = dynamic(async () => (await import('../plots/points-plot')).PointsPlot, { ssr: false })

const MANY_AGENTS = 6

/** Many labels do not fit a narrow card, so there a legend takes their place. */
export function PointsChart({ label, data }: { label: string; data: PointsData }): ReactNode {
  const isCrowded = new Set(data.points.map(({ agent }) => agent.key)).size > MANY_AGENTS
  const labelled = data.points.filter((point) => point.label)
  return (
    <>
      <div className={clsx('relative mx-4 my-2 h-64', isCrowded && '@max-md:**:data-label:hidden @md:h-104')}>
        <div className="plot">
          <PointsPlot label={label} data={data} />
        </div>
      </div>
      {isCrowded && labelled.length > 0 && (
        <div className="@md:hidden">
          <AgentLegend agents={labelled.map(({ agent, qualifier }) => ({ ...agent, qualifier }))} />
        </div>
      )}
    </>
  )
}
