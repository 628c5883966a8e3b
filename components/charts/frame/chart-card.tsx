import { useMutation } from '@tanstack/react-query'
import { ImageDown, Table2 } from 'lucide-react'
import { parseAsArrayOf, parseAsString, useQueryState } from 'nuqs'
import { type ReactNode, useRef } from 'react'
import type { Entry } from '../data/marks'
import { EntriesTable } from './entries-table'

const tablesParser = parseAsArrayOf(parseAsString).withDefault([])
const TOOL =
  'grid size-7 place-items-center rounded-md text-muted hover:bg-sunken hover:text-ink aria-pressed:bg-accent-soft aria-pressed:text-accent'

interface ChartCardProps {
  /** Names the chart in the address while it shows as a table. */
  id: string
  title: string
  /** What it is of, where a page has several charts of one title. */
  subject?: string
  note: string
  entries: readonly Entry[]
  /** What a reader must know of the figures, in either view. */
  caveats?: (string | false)[]
  children: ReactNode
}

/** The frame of every chart, which can show its numbers instead, or be saved as an image. */
export function ChartCard({
  id,
  title,
  subject,
  note,
  entries,
  caveats = [],
  children,
}: ChartCardProps): ReactNode {
  const [tables, setTables] = useQueryState('table', tablesParser)
  const card = useRef<HTMLElement>(null)
  const name = subject ? `${subject}: ${title}` : title
  const saving = useMutation({
    mutationFn: async () => card.current && (await import('./save-image')).saveImage(card.current, name),
  })
  const isTable = tables.includes(id)
  const others = tables.filter((other) => other !== id)
  const footnote = caveats.filter(Boolean).join(' ')
  return (
    <section
      ref={card}
      aria-label={name}
      className="@container flex min-w-0 flex-col rounded-lg border bg-surface"
    >
      <header className="pt-2 pr-2 pl-4">
        <div className="flex h-7 items-center">
          <h2 className="mr-auto truncate font-semibold">{title}</h2>
          <button
            type="button"
            aria-label="Show as a table"
            title="Show as a table"
            aria-pressed={isTable}
            onClick={() => void setTables(isTable ? others : [...others, id])}
            className={TOOL}
          >
            <Table2 className="size-3.5" />
          </button>
          <button
            type="button"
            aria-label="Save as an image"
            title="Save as an image"
            onClick={() => saving.mutate()}
            className={TOOL}
          >
            <ImageDown className="size-3.5" />
          </button>
        </div>
        <p className="-mt-0.5 text-xs text-muted">{note}</p>
        {saving.error && (
          <p role="alert" className="text-xs text-bad">
            The image could not be saved: {saving.error.message}
          </p>
        )}
      </header>
      {isTable ? <EntriesTable label={name} entries={entries} /> : children}
      {footnote && <p className="mt-auto px-4 pb-2.5 text-xs wrap-anywhere text-muted">{footnote}</p>}
    </section>
  )
}

/** Cards side by side, which share the width among however many there are. */
export function ChartRow({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-3 empty:hidden lg:auto-cols-fr lg:grid-flow-col lg:grid-cols-none">
      {children}
    </div>
  )
}
