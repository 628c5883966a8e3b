import type { ReactNode } from 'react'
import { costOf, tokensOf } from '@/lib/domain/spend/usage'
import { millisecondsBetween } from '@/lib/domain/trial/execution'
import type { JobSummary } from '@/lib/page-api/answers'
import { carriedSpend, hasSimulatedSpend, wholeSpend } from '@/lib/results/job-totals'
import { countOf, formatDuration, SHORT_COMMIT_LENGTH } from '@/lib/values/format'
import { JobProgress } from '../jobs/job-progress'
import { Cost, MadeUpTag, Tokens } from '../ui/amount'
import { ShortId } from '../ui/copyable'
import { Fact, Facts } from '../ui/facts'
import { SimulatedTag, Tag } from '../ui/tag'
import { Time } from '../ui/time'

export function JobFacts({ job }: { job: JobSummary }): ReactNode {
  const { plan, totals, finished_at } = job
  const spend = wholeSpend(totals.spend)
  return (
    <Facts>
      <Fact label="Trials">
        <JobProgress job={job} />
        <span className="font-normal text-muted">
          · {countOf(plan.agents.length, 'Agent')}, {countOf(totals.tasks, 'Task')},{' '}
          {countOf(plan.attempts, 'attempt')}
        </span>
      </Fact>
      <Fact label="Spend">
        <Cost amount={costOf(spend)} />
        {hasSimulatedSpend(totals) && <MadeUpTag cost={costOf(spend)} />}
      </Fact>
      {totals.customer && (
        <Fact label="Customer">
          {totals.customer.model} {totals.customer.simulated && <SimulatedTag />}
        </Fact>
      )}
      {totals.spend.carried && (
        <Fact label="Carried over">
          <Cost amount={costOf(carriedSpend(totals.spend.carried))} />
        </Fact>
      )}
      {totals.simulated_judges.length > 0 && (
        <Fact label="Judge">
          {totals.simulated_judges.join(', ')} <SimulatedTag />
        </Fact>
      )}
      <Fact label="Tokens">
        <Tokens amount={tokensOf(spend)} />
      </Fact>
      <Fact label={plan.created_at ? 'Started' : 'Imported'}>
        <Time at={job.created_at} />
      </Fact>
      {plan.created_at && finished_at && (
        <Fact label="Took">{formatDuration(millisecondsBetween(plan.created_at, finished_at))}</Fact>
      )}
      <Fact label={plan.origin.kind === 'run' ? 'Eval' : `From ${plan.origin.format}`}>
        <span className="truncate">
          {plan.origin.kind === 'run' ? plan.origin.eval_file : plan.origin.source}
        </span>
      </Fact>
      {plan.git && (
        <Fact label="Commit">
          <ShortId id={plan.git.commit} length={SHORT_COMMIT_LENGTH} />
          <span className="min-w-0 truncate font-normal text-muted">
            {plan.git.branch === null ? 'detached' : `on ${plan.git.branch}`}
          </span>
          {plan.git.dirty && <Tag title="The files differed from this commit">dirty</Tag>}
        </Fact>
      )}
      <Fact label="Id">
        <ShortId id={job.id} />
      </Fact>
    </Facts>
  )
}
