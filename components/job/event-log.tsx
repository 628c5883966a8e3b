import { ScrollText } from 'lucide-react'
import type { ReactNode } from 'react'
import type { LoggedEvent } from '@/lib/page-api/answers'
import { EmptyState } from '../ui/empty-state'
import { Link } from '../ui/link'
import { Table } from '../ui/table'
import { Time } from '../ui/time'

function EventRow({ event }: { event: LoggedEvent }): ReactNode {
  const { timestamp, type, status, trial, trial_id, execution_id, message } = event
  return (
    <tr className="*:py-1.5">
      <td className="text-muted">{timestamp && <Time at={timestamp} as="moment" />}</td>
      <td>
        <code className="text-xs">{type === 'completed' ? status : type}</code>
      </td>
      <td className="whitespace-nowrap">
        {trial ? (
          <Link href={`/trials/${trial_id}`} className="hover:text-accent">
            {trial.task} #{trial.attempt} <span className="text-muted">· {trial.agent}</span>
          </Link>
        ) : (
          'The Job'
        )}
      </td>
      <td className="figure">{execution_id}</td>
      <td className="w-full min-w-64 wrap-anywhere text-muted">{message}</td>
    </tr>
  )
}

export function EventLog({ events }: { events: LoggedEvent[] }): ReactNode {
  if (events.length === 0) {
    return (
      <EmptyState icon={ScrollText} title="No events">
        <p>The source of this Job does not say when things happened. Its Trials hold all that it does say.</p>
      </EmptyState>
    )
  }
  return (
    <Table label="Events, newest first">
      <thead>
        <tr>
          <th>Time</th>
          <th>Event</th>
          <th>About</th>
          <th className="figure">Execution</th>
          <th>Message</th>
        </tr>
      </thead>
      <tbody>
        {events.map((event) => (
          <EventRow key={event.sequence} event={event} />
        ))}
      </tbody>
    </Table>
  )
}
