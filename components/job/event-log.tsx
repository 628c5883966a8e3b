import { ScrollText } from 'lucide-react'
import type { ReactNode } from 'react'
import type { LoggedEvent } from '@/lib/page-api/answers'
import { EmptyState } from '../ui/empty-state'
import { Link } from '../ui/link'
import { Table } from '../ui/table'
import { TaskName } from '../ui/task-name'
import { Time } from '../ui/time'

function EventRow({ event, start }: { event: LoggedEvent; start: string | undefined }): ReactNode {
  const { timestamp, type, status, trial, trial_id, execution_id, message } = event
  return (
    <tr className="*:py-1.5">
      <td className="text-muted">{timestamp && <Time at={timestamp} as="moment" />}</td>
      <td className="whitespace-nowrap first-letter:uppercase">
        {(type === 'completed' ? status : type).replaceAll('_', ' ')}
      </td>
      <td className="whitespace-nowrap">
        {trial ? (
          <Link href={`/trials/${trial_id}`} className="flex max-w-xl gap-2 hover:text-accent">
            <TaskName name={trial.task} start={start} />{' '}
            <span>
              #{trial.attempt} · {trial.agent}
            </span>
          </Link>
        ) : (
          'The Job'
        )}
      </td>
      <td className="figure">{execution_id || null}</td>
      <td className="w-full min-w-64 wrap-anywhere text-muted">{message}</td>
    </tr>
  )
}

export function EventLog({
  events,
  starts,
}: {
  events: LoggedEvent[]
  starts: Map<string, string>
}): ReactNode {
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
          <th className="figure">Retry</th>
          <th>Message</th>
        </tr>
      </thead>
      <tbody>
        {events.map((event) => (
          <EventRow
            key={event.sequence}
            event={event}
            start={event.trial ? starts.get(event.trial.task) : undefined}
          />
        ))}
      </tbody>
    </Table>
  )
}
