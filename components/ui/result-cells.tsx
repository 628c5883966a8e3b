import type { ReactNode } from 'react'
import { describePasses } from '@/lib/results/denominator'
import type { AgentResult } from '@/lib/results/schemas/result'
import { formatCount, UNKNOWN } from '@/lib/values/format'
import { Cost, CostGap, Tokens } from './amount'

/** How many of an Agent's Trials passed, under a heading that says so. */
export function Passes({ result }: { result: AgentResult | undefined }): ReactNode {
  if (result && result.pass_rate !== null) {
    const { passed, failed } = result.passes
    return `${formatCount(passed)} of ${formatCount(passed + failed)}`
  }
  return (
    <span className="text-muted" title="A Trial can pass only if each of its Verifiers has a pass mark">
      {(result && describePasses(result)) ?? UNKNOWN}
    </span>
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
