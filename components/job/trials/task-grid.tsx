import { ListFilter } from 'lucide-react'
import { type ReactNode, use } from 'react'
import type { TaskQuery } from '@/lib/domain/trial/filter'
import type { AttemptMark, JobSummary, TaskRow } from '@/lib/page-api/answers'
import type { AgentResult } from '@/lib/results/schemas/result'
import { formatCount, formatMean } from '@/lib/values/format'
import { HasPanel } from '../../answers/trial-link'
import { AgentName } from '../../ui/agent-name'
import { EmptyState } from '../../ui/empty-state'
import { Link } from '../../ui/link'
import { Table } from '../../ui/table'
import { Tag } from '../../ui/tag'
import { TaskName } from '../../ui/task-name'
import { useColumnsToDraw } from '../../ui/use-columns-to-draw'
import { AttemptLink } from './attempt-mark'
import { workColumns } from './task-work'
import { trialsHref } from '../links'

interface TaskGridProps {
  job: JobSummary
  /** In the order of their columns. */
  agents: readonly AgentResult[]
  tasks: TaskRow[]
  query: TaskQuery
  hrefOf: (attempt: AttemptMark) => string
}

export function TaskGrid({ job, agents, tasks, query: { named, tag }, hrefOf }: TaskGridProps): ReactNode {
  const drawn = useColumnsToDraw(agents)
  if (tasks.length === 0 && (named || tag)) {
    return (
      <EmptyState icon={ListFilter} title="No Task matches">
        <p>Try a shorter part of its name or input, or any tag.</p>
      </EmptyState>
    )
  }
  const work = use(HasPanel) ? [] : workColumns(tasks)
  return (
    <Table label="Attempts by Task and Agent">
      <thead>
        <tr>
          <th className="sticky-name w-full">Task</th>
          {drawn.map((agent) => (
            <th key={agent.name} className={agents.length > 1 ? 'max-w-56' : undefined}>
              <AgentName agent={agent} />
            </th>
          ))}
          {work.map(({ label }) => (
            <th key={label} className="figure max-md:hidden">
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {tasks.map((task) => (
          <tr key={task.name}>
            <th scope="row" className="sticky-name max-w-0 min-w-36 py-1 sm:min-w-80">
              <div className="flex items-center gap-1.5">
                <Link
                  href={trialsHref(job.id, { task: task.name })}
                  scroll={false}
                  className="min-w-0 hover:text-accent"
                >
                  <TaskName name={task.name} start={task.start} />
                </Link>
                <span className="contents max-sm:hidden">
                  {task.tags.slice(0, 2).map((tag) => (
                    <Tag key={tag}>{tag}</Tag>
                  ))}
                </span>
              </div>
            </th>
            {drawn.map((agent) => {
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
            {work.map(({ label, draw }) => (
              <td key={label} className="py-1 max-md:hidden">
                {draw(task)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  )
}
