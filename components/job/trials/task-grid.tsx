import { ListFilter } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TaskQuery } from '@/lib/domain/trial/filter'
import type { AttemptMark, JobSummary, TaskRow } from '@/lib/page-api/answers'
import { rankAgents } from '@/lib/results/ranking'
import { formatCount, formatMean } from '@/lib/values/format'
import { AgentName } from '../../ui/agent-name'
import { EmptyState } from '../../ui/empty-state'
import { Link } from '../../ui/link'
import { Table } from '../../ui/table'
import { Tag } from '../../ui/tag'
import { AttemptLink, MarkLegend } from './attempt-mark'
import { trialHref, trialsHref } from '../links'

interface TaskGridProps {
  job: JobSummary
  tasks: TaskRow[]
  query: TaskQuery
}

export function TaskGrid({ job, tasks, query: { named, tag, order } }: TaskGridProps): ReactNode {
  if (tasks.length === 0 && (named || tag)) {
    return (
      <EmptyState icon={ListFilter} title="No Task matches">
        <p>Try a shorter part of its name, or any tag.</p>
      </EmptyState>
    )
  }
  // Trials cannot be listed as a searched or reordered grid is, so from one of those a reader steps along the row.
  const hrefOf = (attempt: AttemptMark): string =>
    trialHref(attempt, named || order ? { task: attempt.task } : { tag })
  // Columns that changed places with every new result would be hard to watch.
  const agents = job.status === 'running' ? job.totals.agents : rankAgents(job.totals.agents)
  return (
    <>
      <MarkLegend attempts={tasks.flatMap((task) => task.attempts)} interrupted={job.interrupted} />
      <Table label="Attempts by Task and Agent">
        <thead>
          <tr>
            <th className="w-72">Task</th>
            {agents.map((agent) => (
              <th key={agent.name} className={agents.length > 1 ? 'max-w-56' : undefined}>
                <AgentName agent={agent} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tasks.map((task) => (
            <tr key={task.name}>
              <th scope="row" className="py-1">
                <div className="flex max-w-36 sm:max-w-96 items-center gap-1.5">
                  <Link
                    href={trialsHref(job.id, { task: task.name })}
                    scroll={false}
                    title={task.name}
                    className="truncate hover:text-accent"
                  >
                    {task.name}
                  </Link>
                  <span className="contents max-sm:hidden">
                    {task.tags.slice(0, 2).map((tag) => (
                      <Tag key={tag}>{tag}</Tag>
                    ))}
                  </span>
                </div>
              </th>
              {agents.map((agent) => {
                const attempts = task.attempts.filter((attempt) => attempt.agent === agent.name)
                const cell = task.cells.find((each) => each.agent === agent.name)
                return (
                  <td key={agent.name} className="py-1">
                    <div className="flex items-center gap-2.5">
                      <div className="flex w-max max-w-74 flex-wrap gap-1.5">
                        {attempts.map((attempt) => (
                          <AttemptLink
                            key={attempt.id}
                            attempt={attempt}
                            href={hrefOf(attempt)}
                            range={agent.score_range}
                            interrupted={job.interrupted}
                          />
                        ))}
                      </div>
                      {cell && cell.attempts > attempts.length && (
                        <Link
                          href={trialsHref(job.id, { task: task.name, agent: agent.name })}
                          scroll={false}
                          className="link text-xs whitespace-nowrap"
                        >
                          and {formatCount(cell.attempts - attempts.length)} more
                        </Link>
                      )}
                      <span className="figure w-12 text-xs text-muted">
                        {formatMean(cell?.mean ?? null, agent.score_range)}
                      </span>
                    </div>
                  </td>
                )
              })}
            </tr>
          ))}
        </tbody>
      </Table>
    </>
  )
}
