import type { ReactNode } from 'react'
import { Code, Json } from './blocks'
import { toCompactJson, toReadable } from './text'

const MAX_ROWS = 24
/** More nulls than this would bury the values that were given, so they share a line. */
const FEW_NULLS = 2

function textOf(value: unknown): string {
  return typeof value === 'string' && value.trim() !== '' ? value : toCompactJson(value)
}

/** Strings are unquoted, so that a command or a file passed as an argument reads as itself. */
export function KeyValues({
  items,
  lines = 8,
}: {
  items: [label: string, value: unknown][]
  lines?: number
}): ReactNode {
  if (items.length > MAX_ROWS) return <Json value={Object.fromEntries(items)} />
  const nulls = items.filter(([, value]) => value === null).map(([label]) => label)
  const groupsNulls = nulls.length > FEW_NULLS
  const rows = groupsNulls ? items.filter(([, value]) => value !== null) : items
  return (
    <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-3 font-mono text-xs/4.5">
      {rows.map(([label, value], index) => (
        <div key={index} className="contents">
          <dt className="wrap-anywhere text-muted">{toReadable(label)}</dt>
          <dd>
            <Code text={textOf(value)} lines={lines} />
          </dd>
        </div>
      ))}
      {groupsNulls && (
        <div className="col-span-2 wrap-anywhere text-muted">
          <dt className="inline">{toReadable(nulls.join(', '))}: </dt>
          <dd className="inline">null</dd>
        </div>
      )}
    </dl>
  )
}
