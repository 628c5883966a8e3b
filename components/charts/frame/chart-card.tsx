import { parseAsArrayOf, parseAsString, useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import type { Entry } from '../data/marks'
import { EntriesTable } from './entries-table'
import { Switch } from './switch'

const VIEWS = ['chart', 'table'] as const
const tablesParser = parseAsArrayOf(parseAsString).withDefault([])

interface ChartCardProps {
  /** Names the chart in the address while it shows as a table. */
  id: string
  title: string
  note: string
  entries: readonly Entry[]
  /** Why there is nothing to draw. */
  absence?: string | false
  /** What a reader must know of the figures, in either view. */
  caveats?: (string | false)[]
  children?: ReactNode
}

/** The frame of every chart, which can show its numbers instead. */
export function ChartCard({
  id,
  title,
  note,
  entries,
  absence,
  caveats = [],
  children,
}: ChartCardProps): ReactNode {
  const [tables, setTables] = useQueryState('table', tablesParser)
  const view = tables.includes(id) ? 'table' : 'chart'
  const others = tables.filter((other) => other !== id)
  const chart = absence ? (
    <p className="m-auto max-w-md px-4 py-8 text-center text-muted">{absence}</p>
  ) : (
    children
  )
  const footnote = caveats.filter(Boolean).join(' ')
  return (
    <section
      aria-label={title}
      className="@container flex min-w-0 flex-col rounded-lg border bg-surface only:col-span-full"
    >
      <header className="flex items-start justify-between gap-4 px-4 pt-3 pb-1">
        <div className="min-w-0">
          <h3 className="font-semibold">{title}</h3>
          <p className="text-xs text-muted">{note}</p>
        </div>
        <Switch
          label={`View of ${title}`}
          options={VIEWS}
          value={view}
          onChange={(next) => void setTables(next === 'table' ? [...others, id] : others)}
        />
      </header>
      {view === 'table' ? <EntriesTable label={title} entries={entries} /> : chart}
      {footnote && !absence && (
        <p className="mt-auto border-t px-4 py-2 text-xs wrap-anywhere text-muted">{footnote}</p>
      )}
    </section>
  )
}
