import type { ReactNode } from 'react'
import { trialsHref } from '@/components/job/links'
import { AgentName } from '@/components/ui/agent-name'
import { Cost, MadeUpTag, Tokens } from '@/components/ui/amount'
import { ButtonLink } from '@/components/ui/button'
import { ShortId } from '@/components/ui/copyable'
import { Fact, Facts } from '@/components/ui/facts'
import { Link } from '@/components/ui/link'
import { PageHeader } from '@/components/ui/page-header'
import { StatusBadge } from '@/components/ui/status-badge'
import { costOf, tokensOf } from '@/lib/domain/spend/usage'
import { isUnderWay } from '@/lib/domain/trial/status'
import { agentUsageOf } from '@/lib/domain/trial/trial'
import type { TrialDetail } from '@/lib/page-api/answers'
import { formatDuration, formatScore } from '@/lib/values/format'
import { trialBadge } from '@/lib/viewing/labels'

function Score({ trial: { score, outcome }, job }: Pick<TrialDetail, 'trial' | 'job'>): ReactNode {
  if (score !== null) {
    return (
      <span className="text-muted">
        Score{' '}
        <span className="font-semibold text-ink tabular-nums">{formatScore(score, job.score_range)}</span>
      </span>
    )
  }
  if (outcome === 'pending') return <span className="text-muted">No score yet</span>
  return (
    <span className="text-muted">
      No score: {outcome === 'agent_failure' ? 'counts as 0' : 'left out of means'}
    </span>
  )
}

export function TrialHeader({
  detail: { trial, job },
  exports,
}: {
  detail: TrialDetail
  exports: ReactNode
}): ReactNode {
  return (
    <PageHeader
      trail={[{ label: job.name, href: `/jobs/${job.id}` }]}
      title={trial.task}
      status={
        <>
          <StatusBadge badge={trialBadge(trial, job.interrupted)} />
          <Score trial={trial} job={job} />
        </>
      }
      actions={
        <>
          {exports}
          {trial.status === 'awaiting_review' && (
            <ButtonLink variant="primary" href={`/reviews/${trial.id}`}>
              Grade this Trial
            </ButtonLink>
          )}
        </>
      }
    />
  )
}

function reasonOf({ trial, job }: TrialDetail): string {
  if (trial.reason !== null) return trial.reason
  if (!isUnderWay(trial.status)) return 'Cancelled before it started.'
  return job.interrupted
    ? 'Its Job stopped before this Trial could finish.'
    : 'This Trial is under way, and the page follows it.'
}

export function TrialSummary({ detail }: { detail: TrialDetail }): ReactNode {
  const { trial, job, agent } = detail
  const usage = agentUsageOf(trial.spend)
  const only = detail.executions.length === 1 ? detail.executions[0] : undefined
  const scope = trial.spend.carried ? ', carried over' : trial.executions > 1 ? ', all executions' : ''
  return (
    <>
      <p className="-mt-1 text-[15px]/6 wrap-anywhere">{reasonOf(detail)}</p>
      <Facts>
        <Fact label="Agent">
          <AgentName agent={agent} />
        </Fact>
        <Fact label="Attempt">
          <Link
            href={trialsHref(job.id, { agent: trial.agent, task: trial.task })}
            title="Every attempt by this Agent at this Task"
            className="hover:text-accent"
          >
            {trial.attempt} of {job.plan.attempts}
          </Link>
        </Fact>
        {only && <Fact label="Execution">{only.selected ? '0, selected' : '0'}</Fact>}
        {trial.latency_ms !== null && (
          <Fact label={trial.latency_is_total ? 'Time, with setup and scoring' : 'Latency'}>
            {formatDuration(trial.latency_ms)}
          </Fact>
        )}
        {trial.executions > 0 && !isUnderWay(trial.status) && (
          <>
            <Fact label={`Agent tokens${scope}`}>
              <Tokens amount={tokensOf(usage)} />
            </Fact>
            <Fact label={`Agent cost${scope}`}>
              <Cost amount={costOf(usage)} />
              {agent.simulated && <MadeUpTag cost={costOf(usage)} />}
            </Fact>
          </>
        )}
        <Fact label="Id">
          <ShortId id={trial.id} />
        </Fact>
      </Facts>
    </>
  )
}
