import clsx from 'clsx'
import dynamic from 'next/dynamic'
import type { ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import type { ComparisonVerdict } from '@/lib/results/schemas/comparison'
import { AgentLabel } from '../chart-agent'
import type { Row, RowsData } from '../data/marks'
import { PaintLegend } from './legends'

const RowsPlot = dynamic(async () => (await import('../plots/rows-plot')).RowsPlot, { ssr: false })

/** A longer one needs the line to itself. */
const LONG_NAME = 28
/** The characters of a name, its tags and its detail that fit on one line. */
const LONG_LABEL = 44
const TAG_LENGTH = 11
const VERDICT_COLORS: Partial<Record<ComparisonVerdict, string>> = {
  better: 'font-medium text-good',
  worse: 'font-medium text-bad',
}

function needsTwoLines({ agent, detail, verdict }: Row): boolean {
  const tags = [agent.simulated, agent.partial].filter(Boolean).length
  const length = [agent.name, detail, verdict?.text].join('').length + tags * TAG_LENGTH
  return Boolean(agent.job_label) || agent.name.length > LONG_NAME || length > LONG_LABEL
}

function RowLabel({
  row: { agent, href, value, detail, verdict },
  tall,
}: {
  row: Row
  tall: boolean
}): ReactNode {
  return (
    <Link
      href={href}
      className={clsx(
        'grid grid-cols-[minmax(0,1fr)_auto] items-baseline gap-x-3 rounded-xs leading-4.5',
        !tall && '@sm:grid-cols-[minmax(0,1fr)_auto_auto]',
      )}
    >
      <AgentLabel agent={agent} />
      <span
        className={clsx('figure', value === null ? 'text-muted' : 'font-semibold', !tall && '@sm:order-last')}
      >
        {value ?? 'unknown'}
      </span>
      <span
        className={clsx(
          'col-span-2 flex h-4.5 justify-between gap-3 pl-4 text-xs/4.5 text-muted',
          !tall && '@sm:col-span-1 @sm:pl-0',
          !tall && !detail && !verdict && '@max-sm:hidden',
        )}
      >
        {tall && <span className="truncate">{agent.job_label}</span>}
        <span className="figure">
          {detail}
          {detail && verdict && ' · '}
          {verdict && <span className={VERDICT_COLORS[verdict.kind]}>{verdict.text}</span>}
        </span>
      </span>
    </Link>
  )
}

/**
 * Labels are HTML above each mark and not SVG beside it, so that they come with the first paint, hold the chart's
 * place while Recharts loads, and leave the marks the whole width, even on a phone.
 */
export function RowsChart({ label, data }: { label: string; data: RowsData }): ReactNode {
  const tall = data.rows.some(needsTwoLines)
  const hasSecondLine = tall || data.rows.some(({ detail, verdict }) => detail || verdict)
  return (
    <>
      <div
        className={clsx(
          'relative mx-4 mt-3 mb-2 pb-4',
          hasSecondLine ? '[--row:56px]' : '[--row:38px]',
          !tall && '@sm:[--row:38px]',
        )}
      >
        <ul>
          {data.rows.map((row) => (
            <li key={row.agent.key} className="relative flex h-(--row) flex-col justify-end pb-5">
              <RowLabel row={row} tall={tall} />
              <div className="absolute inset-x-0 bottom-2 h-2 rounded-xs bg-sunken" />
            </li>
          ))}
        </ul>
        <div className="plot">
          <RowsPlot label={label} {...data} />
        </div>
      </div>
      {data.legend && <PaintLegend items={data.legend} />}
    </>
  )
}
