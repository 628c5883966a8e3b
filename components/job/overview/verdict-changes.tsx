import type { ReactNode } from 'react'
import type { JobOverview, JobSummary } from '@/lib/page-api/answers'
import { describeChanges, verdictBadge } from '@/lib/results/rescore-report'
import type { TrialVerdict } from '@/lib/results/schemas/job'
import { scoreRangeOf } from '@/lib/results/ranking'
import { formatCount, formatScore } from '@/lib/values/format'
import { AgentName } from '../../ui/agent-name'
import { Card } from '../../ui/card'
import { Link } from '../../ui/link'
import { Notice } from '../../ui/notice'
import { StatusBadge } from '../../ui/status-badge'
import { Table } from '../../ui/table'
import { TaskName } from '../../ui/task-name'

function StandingCell({
  job,
  trial,
  title,
}: {
  job: JobSummary
  trial: TrialVerdict
  title: string
}): ReactNode {
  return (
    <td className="whitespace-nowrap">
      <Link href={`/trials/${trial.id}`} title={title} className="group flex items-center gap-2">
        <StatusBadge badge={verdictBadge(trial)} />
        <span className="link tabular-nums">
          {trial.score === null ? 'open' : formatScore(trial.score, scoreRangeOf(job.totals))}
        </span>
      </Link>
    </td>
  )
}

export function VerdictChanges({
  job,
  rescore,
}: {
  job: JobSummary
  rescore: JobOverview['rescore']
}): ReactNode {
  if (!rescore) return null
  const { changes, changed, refused } = rescore
  const agents = new Map(job.plan.agents.map((agent) => [agent.name, agent]))
  return (
    <>
      {refused.map((refusal) => (
        <Notice key={refusal} tone="warning">
          {refusal}
        </Notice>
      ))}
      <Card title="What the rescore changed">
        <p className="px-4 py-2.5">
          {describeChanges(rescore, changed)}{' '}
          {changed > changes.length && (
            <span className="text-muted">
              These are the first {formatCount(changes.length)}; <code>npx trialbook job show</code> lists
              them all.
            </span>
          )}
        </p>
        {changes.length > 0 && (
          <div className="max-h-80 overflow-y-auto border-t">
            <Table label="Trials that changed verdict">
              <thead>
                <tr>
                  <th>Task</th>
                  <th>Agent</th>
                  <th className="figure">Attempt</th>
                  <th>Was</th>
                  <th>Now</th>
                  <th>Why</th>
                </tr>
              </thead>
              <tbody>
                {changes.map(({ task, task_start, agent, attempt, reason, from, to }) => (
                  <tr key={to.id}>
                    <th scope="row" className="max-w-96">
                      <Link href={`/trials/${to.id}`} className="hover:text-accent">
                        <TaskName name={task} start={task_start} />
                      </Link>
                    </th>
                    <td className="max-w-56">
                      <AgentName agent={agents.get(agent) ?? { name: agent, simulated: false }} />
                    </td>
                    <td className="figure">{attempt}</td>
                    <StandingCell job={job} trial={from} title="The Trial in the original Job" />
                    <StandingCell job={job} trial={to} title="The Trial in this Job" />
                    <td className="w-full max-w-0 min-w-48 truncate text-muted" title={reason ?? undefined}>
                      {reason}
                    </td>
                  </tr>
                ))}
              </tbody>
            </Table>
          </div>
        )}
      </Card>
    </>
  )
}
