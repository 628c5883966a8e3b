import type { ReactNode } from 'react'
import { describeCostGap } from '@/lib/domain/spend/format-amount'
import type { TrialSpend } from '@/lib/domain/spend/trial-spend'
import { costOf, mayHaveSpent, NO_USAGE, tokensOf, type Usage } from '@/lib/domain/spend/usage'
import type { JobSummary } from '@/lib/page-api/answers'
import { carriedSpend, hasSimulatedSpend, wholeSpend } from '@/lib/results/job-totals'
import { rankAgents } from '@/lib/results/ranking'
import { AgentName } from '../ui/agent-name'
import { Cost, CostGap, MadeUpTag, Tokens } from '../ui/amount'
import { Table } from '../ui/table'

const PARTS = {
  selected: 'The Agent’s calls',
  verifiers: 'Verifiers',
  environment: 'Environment',
  retried: 'Before retries',
  total: 'Total',
  carried: 'Spent by the original',
}

function SpendCell({ label, usage }: { label: string; usage: Usage }): ReactNode {
  const cost = costOf(usage)
  if (cost.value === null && !mayHaveSpent(usage))
    return (
      <td data-label={label} className="figure font-normal text-muted">
        none recorded
      </td>
    )
  return (
    <td data-label={label} className="figure">
      <Cost amount={cost} />
      <CostGap gap={describeCostGap(usage)} />
      <div className="text-xs font-normal text-muted">
        <Tokens amount={tokensOf(usage)} /> tokens
      </div>
    </td>
  )
}

function SpendRow({
  spend,
  madeUp,
  withEnvironment,
  children,
}: {
  spend: TrialSpend
  madeUp: boolean
  withEnvironment: boolean
  children: ReactNode
}): ReactNode {
  return (
    <tr className="align-top">
      <th scope="row" className="max-w-80">
        {children}
        {madeUp && (
          <div>
            <MadeUpTag cost={costOf(wholeSpend(spend))} />
          </div>
        )}
      </th>
      <SpendCell label={PARTS.selected} usage={spend.selected} />
      <SpendCell label={PARTS.verifiers} usage={spend.verifiers} />
      {withEnvironment && <SpendCell label={PARTS.environment} usage={spend.environment ?? NO_USAGE} />}
      <SpendCell label={PARTS.retried} usage={spend.retried} />
      <SpendCell label={PARTS.total} usage={wholeSpend(spend)} />
      {spend.carried && <SpendCell label={PARTS.carried} usage={carriedSpend(spend.carried)} />}
    </tr>
  )
}

export function SpendTable({ job: { totals } }: { job: JobSummary }): ReactNode {
  const withEnvironment = mayHaveSpent(totals.spend.environment ?? NO_USAGE)
  return (
    <>
      <Table label="Spend" className="folding line-by-line">
        <thead>
          <tr>
            <th>Agent</th>
            <th className="figure">{PARTS.selected}</th>
            <th className="figure">{PARTS.verifiers}</th>
            {withEnvironment && <th className="figure">{PARTS.environment}</th>}
            <th className="figure">{PARTS.retried}</th>
            <th className="figure">{PARTS.total}</th>
            {totals.spend.carried && <th className="figure">{PARTS.carried}</th>}
          </tr>
        </thead>
        <tbody>
          {rankAgents(totals.agents).map((agent) => (
            <SpendRow
              key={agent.name}
              spend={agent.spend}
              withEnvironment={withEnvironment}
              madeUp={hasSimulatedSpend({ ...totals, agents: [agent] })}
            >
              <AgentName agent={agent} />
            </SpendRow>
          ))}
          {totals.agents.length > 1 && (
            <SpendRow
              spend={totals.spend}
              withEnvironment={withEnvironment}
              madeUp={hasSimulatedSpend(totals)}
            >
              <span className="font-semibold">All Agents</span>
            </SpendRow>
          )}
        </tbody>
      </Table>
      <p className="border-t px-4 py-2 text-xs text-muted">
        “Before retries” is what the Agent spent on tries that broke and were run again. “At least” means that
        the cost of some calls is unknown, and “est.” that it comes from a price list.
        {withEnvironment && ' The Environment’s calls are those of the model that plays the customer.'}
        {totals.spend.carried && ' What the original Job spent on the reused work is not in the total.'}
      </p>
    </>
  )
}
