import Link from 'next/link'
import type { ReactNode } from 'react'
import { countOf, formatCount, formatInterval, formatMean } from '@/lib/domain/format'
import { jobBadge } from '@/lib/domain/labels'
import { costOf } from '@/lib/domain/usage'
import { describeDenominator } from '@/lib/results/denominator'
import { countVerdict, hasSimulatedSpend, rankAgents, wholeSpend } from '@/lib/results/job-totals'
import type { JobSummary } from '@/lib/store/jobs/get-job'
import { trialsHref } from '../job/links'
import { AgentName } from '../ui/agent-name'
import { Cost } from '../ui/amount'
import { IntervalBar } from '../ui/interval-bar'
import { StatusBadge } from '../ui/status-badge'
import { Table } from '../ui/table'
import { Tag } from '../ui/tag'
import { Time } from '../ui/time'
import { JobProgress } from './job-progress'

/** A mean over several Agents would describe none of them, so the list shows the highest and names it. */
function LeadingScore({ job: { totals } }: { job: JobSummary }): ReactNode {
  const [leader] = rankAgents(totals.agents)
  if (!leader || leader.score === null) return <span className="text-muted">No score</span>
  return (
    <>
      <div className="flex items-center gap-2.5 whitespace-nowrap tabular-nums">
        <span className="w-13 font-semibold">{formatMean(leader.score, leader.score_range)}</span>
        <IntervalBar result={leader} className="w-20" />
        <span className="text-xs text-muted">{formatInterval(leader.interval, leader.score_range)}</span>
      </div>
      <div className="text-xs text-muted">
        of {describeDenominator(leader.outcomes)}
        {totals.agents.length > 1 && (
          <span className="block">
            highest: <AgentName agent={leader} />
          </span>
        )}
      </div>
    </>
  )
}

function JobName({ job: { id, name, plan, totals } }: { job: JobSummary }): ReactNode {
  const [only] = plan.agents
  return (
    <div>
      <div className="flex items-center gap-2">
        <Link href={`/jobs/${id}`} title={name} className="truncate font-medium hover:text-accent">
          {name}
        </Link>
        {plan.origin.kind === 'import' && (
          <Tag title={`Imported from ${plan.origin.source}`}>{plan.origin.format}</Tag>
        )}
      </div>
      <div className="flex gap-1 text-xs whitespace-nowrap text-muted">
        {only && plan.agents.length === 1 ? <AgentName agent={only} /> : countOf(plan.agents.length, 'Agent')}
        <span>· {countOf(totals.tasks, 'Task')}</span>
      </div>
    </div>
  )
}

function ErrorCount({ job }: { job: JobSummary }): ReactNode {
  const errors = countVerdict(job.totals, 'error')
  if (errors === 0) return <span className="text-muted">0</span>
  return (
    <Link href={trialsHref(job.id, { verdict: 'error' })} className="link">
      {formatCount(errors)}
    </Link>
  )
}

interface JobsTableProps {
  jobs: JobSummary[]
  ticked: string[]
  onToggle: (jobId: string) => void
}

export function JobsTable({ jobs, ticked, onToggle }: JobsTableProps): ReactNode {
  return (
    <Table label="Jobs">
      <thead>
        <tr>
          <th className="w-0">
            <span className="sr-only">Compare</span>
          </th>
          <th>Job</th>
          <th>Status</th>
          <th>Score and 95% interval</th>
          <th className="figure">Trials</th>
          <th className="figure">Errors</th>
          <th className="figure">Spend</th>
          <th className="figure">Started</th>
        </tr>
      </thead>
      <tbody>
        {jobs.map((job) => (
          <tr key={job.id}>
            <td className="pr-0">
              <input
                type="checkbox"
                aria-label={`Compare ${job.name}`}
                checked={ticked.includes(job.id)}
                onChange={() => onToggle(job.id)}
                className="block size-4"
              />
            </td>
            <th scope="row" className="w-full max-w-0 min-w-56">
              <JobName job={job} />
            </th>
            <td>
              <StatusBadge badge={jobBadge(job)} />
            </td>
            <td>
              <LeadingScore job={job} />
            </td>
            <td className="figure">
              <JobProgress job={job} />
            </td>
            <td className="figure">
              <ErrorCount job={job} />
            </td>
            <td className="figure">
              <Cost amount={costOf(wholeSpend(job.totals.spend))} />
              {hasSimulatedSpend(job.totals) && <div className="text-xs text-muted">made-up prices</div>}
            </td>
            <td className="figure text-muted">
              <Time at={job.created_at} />
              {job.plan.created_at === null && <div className="text-xs">when imported</div>}
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  )
}
