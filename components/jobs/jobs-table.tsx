import type { ReactNode } from 'react'
import { isRescore } from '@/lib/domain/job/plan'
import { costOf } from '@/lib/domain/spend/usage'
import type { JobSummary } from '@/lib/page-api/answers'
import { describeDenominator, describePasses } from '@/lib/results/denominator'
import { carriedSpend, countVerdict, hasSimulatedSpend, wholeSpend } from '@/lib/results/job-totals'
import { describeSample } from '@/lib/results/projection'
import { rankAgents } from '@/lib/results/ranking'
import { countOf, formatCount, formatInterval, formatMean } from '@/lib/values/format'
import { needsPartialMark } from '@/lib/viewing/job-query'
import { formatGitState, jobBadge } from '@/lib/viewing/labels'
import { trialsHref } from '../job/links'
import { AgentName } from '../ui/agent-name'
import { Cost, MadeUpTag } from '../ui/amount'
import { IntervalBar } from '../ui/interval-bar'
import { Link } from '../ui/link'
import { Passes } from '../ui/result-cells'
import { StatusBadge } from '../ui/status-badge'
import { Table } from '../ui/table'
import { PartialTag, Tag } from '../ui/tag'
import { Time } from '../ui/time'
import { HighestAgent } from './highest-agent'
import { JobProgress } from './job-progress'
import { type JobQueryProps, SortHeading } from './job-sorting'
import { JobTags } from './job-tags'

/** A mean over several Agents would describe none of them, so the list shows the highest and names it. */
function LeadingScore({ job: { totals } }: { job: JobSummary }): ReactNode {
  const [leader] = rankAgents(totals.agents)
  if (!leader || leader.score === null) return <span className="text-muted">No score</span>
  const passes = describePasses(leader)
  return (
    <>
      <div className="flex items-center gap-x-2.5 whitespace-nowrap max-lg:flex-wrap tabular-nums">
        <span className="w-13 font-semibold">{formatMean(leader.score, leader.score_range)}</span>
        <IntervalBar result={leader} className="w-20 max-sm:hidden" />
        <span className="text-xs text-muted">{formatInterval(leader.interval, leader.score_range)}</span>
      </div>
      <div className="text-xs text-muted">
        of {describeDenominator(leader.outcomes)}
        {passes && <span className="block lg:hidden">{passes}</span>}
        {totals.agents.length > 1 && (
          <span className="block">
            <HighestAgent leader={leader} agents={totals.agents} />
          </span>
        )}
      </div>
    </>
  )
}

function JobName({ job }: { job: JobSummary }): ReactNode {
  const { id, name, plan, totals } = job
  const [only] = plan.agents
  return (
    <div>
      <div className="flex items-center gap-2">
        <Link
          href={`/jobs/${id}`}
          title={name}
          className="line-clamp-2 font-medium wrap-anywhere hover:text-accent"
        >
          {name}
        </Link>
        {plan.sample && <Tag title={describeSample(plan.sample)}>pilot</Tag>}
        {plan.link && plan.link.kind !== 'rerun' && <Tag>{plan.link.kind}</Tag>}
        {plan.origin.kind === 'import' && !isRescore(plan) && (
          <Tag title={`Imported from ${plan.origin.source}`}>{plan.origin.format}</Tag>
        )}
      </div>
      <div className="flex gap-1 text-xs whitespace-nowrap text-muted">
        {only && plan.agents.length === 1 ? <AgentName agent={only} /> : countOf(plan.agents.length, 'Agent')}
        <span>· {countOf(totals.tasks, 'Task')}</span>
        {plan.git && (
          <span className="min-w-0 flex-1 truncate" title={formatGitState(plan.git)}>
            · {formatGitState(plan.git)}
          </span>
        )}
      </div>
      <JobTags job={job} />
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

interface JobsTableProps extends JobQueryProps {
  jobs: JobSummary[]
  ticked: string[]
  onToggle: (jobId: string) => void
  menuOf: (job: JobSummary) => ReactNode
}

/** On a narrow screen each row folds into a card, so that status and score stay in sight. */
export function JobsTable({ jobs, ticked, onToggle, menuOf, ...sorting }: JobsTableProps): ReactNode {
  return (
    <Table label="Jobs" className="max-lg:block">
      <thead className="max-lg:hidden">
        <tr>
          <th className="w-0">
            <span className="sr-only">Compare</span>
          </th>
          <SortHeading sort="name" label="Job" {...sorting} />
          <th>Status</th>
          <SortHeading sort="score" label="Score and 95% interval" {...sorting} />
          <th className="figure">Passed</th>
          {(['trials', 'errors', 'spend', 'started'] as const).map((sort) => (
            <SortHeading key={sort} sort={sort} className="figure" {...sorting} />
          ))}
          <th className="w-0">
            <span className="sr-only">Actions</span>
          </th>
        </tr>
      </thead>
      <tbody className="max-lg:block">
        {jobs.map((job) => (
          <tr
            key={job.id}
            className="grid-cols-[auto_minmax(0,1fr)_auto_2rem] gap-x-2.5 gap-y-1.5 max-lg:grid max-lg:px-4 max-lg:py-3 max-lg:*:p-0 max-lg:first:border-t-0"
          >
            <td className="row-span-3 pr-0 max-lg:mt-0.5">
              <input
                type="checkbox"
                aria-label={`Compare ${job.name}`}
                checked={ticked.includes(job.id)}
                onChange={() => onToggle(job.id)}
                className="block size-4"
              />
            </td>
            <th scope="row" className="col-span-2 lg:w-full lg:max-w-0 lg:min-w-56">
              <JobName job={job} />
            </th>
            <td className="col-span-2 col-start-3 row-start-2 max-lg:text-right">
              <StatusBadge badge={jobBadge(job)} /> {needsPartialMark(job) && <PartialTag />}
            </td>
            <td className="col-start-2 row-start-2">
              <LeadingScore job={job} />
            </td>
            <td className="figure max-lg:hidden">
              <Passes result={rankAgents(job.totals.agents)[0]} />
            </td>
            <td className="figure col-start-2 row-start-3 max-lg:text-left max-lg:text-xs max-lg:text-muted">
              <span className="lg:hidden">Trials: </span>
              <JobProgress job={job} className="lg:flex-col-reverse lg:items-end" />
            </td>
            <td className="figure max-lg:hidden">
              <ErrorCount job={job} />
            </td>
            <td className="figure max-lg:hidden">
              <Cost amount={costOf(wholeSpend(job.totals.spend))} />
              {job.totals.spend.carried && (
                <div className="text-xs text-muted">
                  carried over: <Cost amount={costOf(carriedSpend(job.totals.spend.carried))} />
                </div>
              )}
              {hasSimulatedSpend(job.totals) && (
                <div>
                  <MadeUpTag cost={costOf(wholeSpend(job.totals.spend))} />
                </div>
              )}
            </td>
            <td className="figure col-span-2 col-start-3 row-start-3 text-muted max-lg:text-xs">
              {job.plan.created_at === null && <span className="text-xs lg:block">imported </span>}
              <Time at={job.created_at} />
            </td>
            <td className="col-start-4 row-start-1 pl-0 max-lg:-mt-1.5 lg:pr-2">{menuOf(job)}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  )
}
