import type { ReactNode } from 'react'
import { describeCostGap } from '@/lib/domain/format'
import type { TrialSpend } from '@/lib/domain/trial/trial'
import { costOf, mayHaveSpent, NO_USAGE, tokensOf, type Usage } from '@/lib/domain/spend/usage'
import { carriedSpend, hasSimulatedSpend, rankAgents, wholeSpend } from '@/lib/results/job-totals'
import type { JobSummary } from '@/lib/store/jobs/get-job'
import { AgentName } from '../ui/agent-name'
import { Cost, CostGap, MadeUpTag, Tokens } from '../ui/amount'
import { Table } from '../ui/table'

function SpendCell({ usage }: { usage: Usage }): ReactNode {
  const cost = costOf(usage)
  if (cost.value === null && !mayHaveSpent(usage))
    return <td className="figure font-normal text-muted">none recorded</td>
  return (
    <td className="figure">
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
      <SpendCell usage={spend.selected} />
      <SpendCell usage={spend.verifiers} />
      {withEnvironment && <SpendCell usage={spend.environment ?? NO_USAGE} />}
      <SpendCell usage={spend.retried} />
      <SpendCell usage={wholeSpend(spend)} />
      {spend.carried && <SpendCell usage={carriedSpend(spend.carried)} />}
    </tr>
  )
}

export function SpendTable({ job: { totals } }: { job: JobSummary }): ReactNode {
  const withEnvironment = mayHaveSpent(totals.spend.environment ?? NO_USAGE)
  return (
    <>
      <Table label="Spend">
        <thead>
          <tr>
            <th>Agent</th>
            <th className="figure">The Agent’s calls</th>
            <th className="figure">Verifiers</th>
            {withEnvironment && <th className="figure">Environment</th>}
            <th className="figure">Failed executions</th>
            <th className="figure">Total</th>
            {totals.spend.carried && <th className="figure">Carried over</th>}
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
        Failed executions are those that were retried; a Trial’s last one is among the Agent’s calls, however
        it ended. “At least” means that some calls reported no figure, and “est.” that it comes from a price
        list.{withEnvironment && ' The Environment’s calls are those of the model that plays the customer.'}
        {totals.spend.carried &&
          ' What is carried over was paid for by the original Job, and is not in the total.'}
      </p>
    </>
  )
}
