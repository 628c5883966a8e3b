import type { ReactNode } from 'react'
import type { LiveWorker } from '@/lib/page-api/answers'
import { countOf } from '@/lib/values/format'
import { Link } from '../ui/link'
import { Table } from '../ui/table'
import { Tag } from '../ui/tag'
import { Time } from '../ui/time'

function JobLink({ id, name }: { id: string; name: string }): ReactNode {
  return (
    <Link href={`/jobs/${id}`} className="font-medium hover:text-accent">
      {name}
    </Link>
  )
}

function WorkerRow({ worker }: { worker: LiveWorker }): ReactNode {
  const { host, pid, draining, busy, concurrency, playing, declined, started_at } = worker
  const elsewhere = busy - playing.reduce((sum, { trials }) => sum + trials, 0)
  return (
    <tr className="wrap-anywhere">
      <th scope="row" className="min-w-28">
        <span className="font-medium">{host}</span>{' '}
        {draining && <Tag title="It finishes the Trials that it has, and takes no more">draining</Tag>}
        <p className="text-xs font-normal text-muted">Process {pid}</p>
      </th>
      <td className="whitespace-nowrap tabular-nums">
        {busy} of {concurrency}
      </td>
      <td>
        {playing.map((job) => (
          <p key={job.id}>
            <JobLink {...job} /> <span className="text-muted">{countOf(job.trials, 'Trial')}</span>
          </p>
        ))}
        {elsewhere > 0 && <p className="text-muted">{countOf(elsewhere, 'Trial')} of other projects</p>}
        {declined.map((job) => (
          <p key={job.id}>
            <span className="text-warn">Declined</span> <JobLink {...job} />
            <span className="block text-xs text-muted">{job.reason}</span>
          </p>
        ))}
        {busy === 0 && declined.length === 0 && <span className="text-muted">Idle</span>}
      </td>
      <td className="text-muted max-sm:hidden">
        <Time at={started_at} />
      </td>
    </tr>
  )
}

export function WorkersTable({ workers }: { workers: LiveWorker[] }): ReactNode {
  return (
    <Table label="Workers">
      <thead>
        <tr>
          <th scope="col">Worker</th>
          <th scope="col">Busy</th>
          <th scope="col">Jobs</th>
          <th scope="col" className="max-sm:hidden">
            Started
          </th>
        </tr>
      </thead>
      <tbody>
        {workers.map((worker) => (
          <WorkerRow key={worker.id} worker={worker} />
        ))}
      </tbody>
    </Table>
  )
}
