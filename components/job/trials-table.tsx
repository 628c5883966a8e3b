import { ListFilter } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { formatCount, formatDecimal, formatDuration } from '@/lib/domain/format'
import { trialBadge } from '@/lib/domain/labels'
import { agentUsageOf } from '@/lib/domain/trial'
import { costOf } from '@/lib/domain/usage'
import type { JobSummary } from '@/lib/store/jobs/get-job'
import type { StoredTrial } from '@/lib/store/trials/trial-row'
import { AgentName } from '../ui/agent-name'
import { Cost } from '../ui/amount'
import { EmptyState } from '../ui/empty-state'
import { StatusBadge } from '../ui/status-badge'
import { Table } from '../ui/table'
import { Tag } from '../ui/tag'

function TrialRow({ job, trial }: { job: JobSummary; trial: StoredTrial }): ReactNode {
  const agent = job.plan.agents.find(({ name }) => name === trial.agent)
  return (
    <tr>
      <th scope="row" className="whitespace-nowrap">
        <Link
          href={`/trials/${trial.id}`}
          prefetch={false}
          className="flex gap-1.5 font-medium hover:text-accent"
        >
          <span className="max-w-56 truncate" title={trial.task}>
            {trial.task}
          </span>{' '}
          <span className="font-normal text-muted" title={`Attempt ${trial.attempt}`}>
            #{trial.attempt}
          </span>
        </Link>
      </th>
      {job.plan.agents.length > 1 && <td className="max-w-56">{agent && <AgentName agent={agent} />}</td>}
      <td className="whitespace-nowrap">
        <StatusBadge badge={trialBadge(trial, job.interrupted)} />{' '}
        {trial.executions > 1 && <Tag>{trial.executions} executions</Tag>}
      </td>
      <td className="figure">{formatDecimal(trial.score)}</td>
      <td className="w-full min-w-64 text-muted">
        <span className="line-clamp-2 wrap-anywhere" title={trial.reason ?? undefined}>
          {trial.reason}
        </span>
      </td>
      <td className="figure">{formatCount(trial.turns)}</td>
      <td className="figure">
        {trial.reason !== null && <Cost amount={costOf(agentUsageOf(trial.spend))} />}
      </td>
      <td className="figure">{formatDuration(trial.latency_ms)}</td>
    </tr>
  )
}

export function TrialsTable({ job, trials }: { job: JobSummary; trials: StoredTrial[] }): ReactNode {
  if (trials.length === 0) {
    return (
      <EmptyState icon={ListFilter} title="No Trial matches">
        <p>Take a filter off to see more.</p>
      </EmptyState>
    )
  }
  return (
    <Table label="Trials">
      <thead>
        <tr>
          <th>Task and attempt</th>
          {job.plan.agents.length > 1 && <th>Agent</th>}
          <th>Result</th>
          <th className="figure">Score</th>
          <th>Reason</th>
          <th className="figure">Turns</th>
          <th className="figure" title="The Agent's calls in every execution">
            Cost
          </th>
          <th className="figure">Latency</th>
        </tr>
      </thead>
      <tbody>
        {trials.map((trial) => (
          <TrialRow key={trial.id} job={job} trial={trial} />
        ))}
      </tbody>
    </Table>
  )
}
