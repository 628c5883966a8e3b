import type { ReactNode } from 'react'
import { formatCount } from '@/lib/domain/format'
import type { Usage } from '@/lib/domain/usage'
import type { AgentResult } from '@/lib/results/agent-result'
import { Cost, CostGap, Tokens } from './amount'

/** Three cells of an Agent's row: its Tasks, its cost per Trial and its tokens per Trial. */
export function ResultCells({ result, usage }: { result: AgentResult; usage?: Usage }): ReactNode {
  return (
    <>
      <td className="figure">{formatCount(result.tasks)}</td>
      <td className="figure">
        <Cost amount={result.cost_per_trial} />
        {usage && <CostGap usage={usage} />}
      </td>
      <td className="figure">
        <Tokens amount={result.tokens_per_trial} />
      </td>
    </>
  )
}
