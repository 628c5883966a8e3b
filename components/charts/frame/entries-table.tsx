import type { ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import { Table } from '@/components/ui/table'
import { UNKNOWN } from '@/lib/values/format'
import { AgentLabel } from '../chart-agent'
import type { Entry, Fact } from '../data/marks'

function Cell({ fact }: { fact: Fact | undefined }): ReactNode {
  const [, value, href] = fact ?? []
  if (!href) return <td className="figure">{value ?? UNKNOWN}</td>
  return (
    <td className="figure">
      <Link href={href} className="link">
        {value}
      </Link>
    </td>
  )
}

/** A heading that only some Agents have stands before the one that follows it in their facts. */
function columnsOf(entries: readonly Entry[]): string[] {
  const columns: string[] = []
  for (const { facts } of entries) {
    let place = columns.length
    for (const [heading] of facts.toReversed()) {
      if (columns.includes(heading)) place = columns.indexOf(heading)
      else columns.splice(place, 0, heading)
    }
  }
  return columns
}

export function EntriesTable({ label, entries }: { label: string; entries: readonly Entry[] }): ReactNode {
  const columns = columnsOf(entries)
  return (
    <Table label={label} className="[&_.figure]:pl-1">
      <thead>
        <tr className="*:whitespace-normal!">
          <th scope="col">Agent</th>
          {columns.map((heading) => (
            <th key={heading} scope="col" className="figure">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {entries.map(({ agent, href, facts }) => (
          <tr key={agent.key}>
            <th scope="row" className="max-w-56">
              <Link href={href} className="hover:text-accent">
                <AgentLabel agent={agent} />
                {agent.job_label && (
                  <span className="block truncate pl-4 text-xs text-muted">{agent.job_label}</span>
                )}
              </Link>
            </th>
            {columns.map((column) => (
              <Cell key={column} fact={facts.find(([heading]) => heading === column)} />
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  )
}
