import type { ReactNode } from 'react'
import { formatCount } from '@/lib/domain/format'
import type { AgentResult } from '@/lib/results/agent-result'
import { Cost, CostGap, Tokens } from './amount'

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
