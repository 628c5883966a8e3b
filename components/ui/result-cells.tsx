import type { ReactNode } from 'react'
import { formatCount, UNKNOWN } from '@/lib/domain/format'
import type { AgentResult } from '@/lib/results/agent-result'
import { describePasses } from '@/lib/results/denominator'
import { Cost, CostGap, Tokens } from './amount'

/** The cell of an Agent's row that says how many of its Trials passed. */
export function PassesCell({ result }: { result: AgentResult }): ReactNode {
  const { passes, pass_rate } = result
  return (
    <td data-label="Passed" className="figure">
      {pass_rate === null ? (
        <span className="text-muted" title="A Trial can pass only if each of its Verifiers has a pass mark">
          {describePasses(result) ?? UNKNOWN}
        </span>
      ) : (
        `${formatCount(passes.passed)} of ${formatCount(passes.passed + passes.failed)}`
      )}
    </td>
  )
}

/** Three cells of an Agent's row: its Tasks, its cost per Trial and its tokens per Trial. */
export function ResultCells({ result }: { result: AgentResult }): ReactNode {
  return (
    <>
      <td data-label="Tasks" className="figure">
        {formatCount(result.tasks)}
      </td>
      <td data-label="Cost per Trial" className="figure">
        <Cost amount={result.cost_per_trial} />
        <CostGap gap={result.cost_gap} />
      </td>
      <td data-label="Tokens per Trial" className="figure">
        <Tokens amount={result.tokens_per_trial} />
      </td>
    </>
  )
}
