import type { ReactNode } from 'react'
import type { TrialSpend } from '@/lib/domain/trial'
import { costOf, mayHaveSpent, tokensOf, type Usage } from '@/lib/domain/usage'
import { hasSimulatedSpend, rankAgents, wholeSpend } from '@/lib/results/job-totals'
import type { JobSummary } from '@/lib/store/jobs/get-job'
import { AgentName } from '../ui/agent-name'
import { Cost, Tokens } from '../ui/amount'
import { Table } from '../ui/table'
import { Tag } from '../ui/tag'

function SpendCell({ usage, madeUp }: { usage: Usage; madeUp: boolean }): ReactNode {
  const cost = costOf(usage)
  if (cost.value === null && !mayHaveSpent(usage)) return <td className="figure text-muted">none recorded</td>
  return (
    <td className="figure">
      {madeUp && <Tag>made-up prices</Tag>} <Cost amount={cost} />
      <div className="text-xs font-normal text-muted">
        <Tokens amount={tokensOf(usage)} /> tokens
      </div>
    </td>
  )
}

function SpendCells({
  spend,
  payers,
}: {
  spend: TrialSpend
  payers: Pick<JobSummary['totals'], 'agents' | 'simulated_judges'>
}): ReactNode {
  const simulatedAgent = payers.agents.some(({ simulated }) => simulated)
  return (
    <>
      <SpendCell usage={spend.selected} madeUp={simulatedAgent} />
      <SpendCell usage={spend.verifiers} madeUp={payers.simulated_judges.length > 0} />
      <SpendCell usage={spend.retried} madeUp={simulatedAgent} />
      <SpendCell usage={wholeSpend(spend)} madeUp={hasSimulatedSpend(payers)} />
    </>
  )
}

export function SpendTable({ job: { totals } }: { job: JobSummary }): ReactNode {
  return (
    <>
      <Table label="Spend">
        <thead>
          <tr>
            <th>Agent</th>
            <th className="figure">The Agent’s calls</th>
            <th className="figure">Verifiers</th>
            <th className="figure">Failed executions</th>
            <th className="figure">Total</th>
          </tr>
        </thead>
        <tbody>
          {rankAgents(totals.agents).map((agent) => (
            <tr key={agent.name} className="align-top">
              <th scope="row" className="max-w-80">
                <AgentName agent={agent} />
              </th>
              <SpendCells spend={agent.spend} payers={{ ...totals, agents: [agent] }} />
            </tr>
          ))}
          {totals.agents.length > 1 && (
            <tr className="align-top font-semibold">
              <th scope="row" className="font-semibold">
                All Agents
              </th>
              <SpendCells spend={totals.spend} payers={totals} />
            </tr>
          )}
        </tbody>
      </Table>
      <p className="border-t px-4 py-2 text-xs text-muted">
        Failed executions are those that were retried; a Trial’s last one is among the Agent’s calls, however
        it ended. “At least” means that some calls reported no figure, and “est.” that it comes from a price
        list.
      </p>
    </>
  )
}
