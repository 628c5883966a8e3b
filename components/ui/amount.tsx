import type { ReactNode } from 'react'
import { formatCost, formatTokens } from '@/lib/domain/spend/format-amount'
import type { Amount } from '@/lib/domain/spend/usage'
import { Tag } from './tag'

function explain({ value, partial, estimated }: Amount): string | undefined {
  if (value === null) return 'Not reported, which is not the same as zero'
  const notes = [estimated && 'Estimated from a price list', partial && 'Some calls left this figure out']
  return notes.filter(Boolean).join('. ') || undefined
}

function AmountText({ amount, text }: { amount: Amount; text: string }): ReactNode {
  return (
    <span title={explain(amount)} className={amount.value === null ? 'text-muted' : 'tabular-nums'}>
      {text}
    </span>
  )
}

export function Cost({ amount }: { amount: Amount }): ReactNode {
  return <AmountText amount={amount} text={formatCost(amount)} />
}

/** For a cost that a simulated model has a part in. An unknown cost has no prices to warn of. */
export function MadeUpTag({ cost }: { cost: Amount }): ReactNode {
  return cost.value !== null && <Tag>made-up prices</Tag>
}

/** A line under a partly known cost, on how much is missing from it. */
export function CostGap({ gap }: { gap: string | null }): ReactNode {
  return gap && <div className="text-xs font-normal text-muted">{gap}</div>
}

export function Tokens({ amount }: { amount: Amount }): ReactNode {
  return <AmountText amount={amount} text={formatTokens(amount)} />
}
