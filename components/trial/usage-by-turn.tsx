import clsx from 'clsx'
import type { ReactNode } from 'react'
import { Cost } from '@/components/ui/amount'
import { Table } from '@/components/ui/table'
import { SimulatedTag, Tag } from '@/components/ui/tag'
import { costOf, tokensOf, type Usage } from '@/lib/domain/spend/usage'
import type { CallSpend } from '@/lib/page-api/answers'
import { formatCount, formatDuration, markSimulated } from '@/lib/values/format'

/** In the order that the bar stacks them. */
const PARTS = [
  { label: 'Cached input', color: 'bg-accent/25', of: (usage: Usage) => usage.cached_input_tokens },
  {
    label: 'Fresh input',
    whereCacheIsUnknown: 'Input',
    color: 'bg-accent/60',
    of: ({ input_tokens, cached_input_tokens }: Usage) =>
      input_tokens && Math.max(0, input_tokens - (cached_input_tokens ?? 0)),
  },
  { label: 'Output', color: 'bg-accent', of: (usage: Usage) => usage.output_tokens },
]

interface UsageByTurnProps {
  calls: CallSpend[]
  simulated: boolean
  onOpen: (sequence: number) => void
}

export function UsageByTurn({ calls, simulated, onOpen }: UsageByTurnProps): ReactNode {
  const most = Math.max(1, ...calls.map(({ usage }) => tokensOf(usage).value ?? 0))
  const isCacheKnown = calls.some(({ usage }) => usage.cached_input_tokens !== null)
  const parts = PARTS.map(({ label, whereCacheIsUnknown = label, ...part }) => ({
    ...part,
    label: isCacheKnown ? label : whereCacheIsUnknown,
  }))
  return (
    <Table label="Usage by turn" className="folding sm:[&_tbody_tr>*]:py-1">
      <thead>
        <tr>
          <th>Turn</th>
          <th className="w-full min-w-24">Tokens</th>
          {parts.map(({ label, color }) => (
            <th key={label} className="figure">
              <span className={clsx('mr-1.5 inline-block size-2 rounded-xs', color)} />
              {label}
            </th>
          ))}
          <th className="figure">Cost {simulated && <SimulatedTag />}</th>
          <th className="figure">Time</th>
        </tr>
      </thead>
      <tbody>
        {calls.map(({ sequence, turn, duration_ms, failed, by_subagent, usage }) => (
          <tr key={sequence}>
            <th scope="row" className="whitespace-nowrap">
              <button type="button" className="link min-h-6 tabular-nums" onClick={() => onOpen(sequence)}>
                {turn === null ? `Record ${sequence}` : `Turn ${formatCount(turn)}`}
              </button>{' '}
              {by_subagent && <Tag>subagent</Tag>} {failed && <Tag>failed call</Tag>}
            </th>
            <td className="max-sm:hidden">
              <span aria-hidden className="flex h-2 overflow-hidden rounded-xs">
                {parts.map(({ label, color, of }) => (
                  <span
                    key={label}
                    className={color}
                    style={{ width: `${((of(usage) ?? 0) / most) * 100}%` }}
                  />
                ))}
              </span>
            </td>
            {parts.map(({ label, of }) => (
              <td key={label} data-label={label} className="figure">
                {formatCount(of(usage))}
              </td>
            ))}
            <td data-label={markSimulated('Cost', simulated)} className="figure">
              <Cost amount={costOf(usage)} />
            </td>
            <td data-label="Time" className="figure">
              {formatDuration(duration_ms)}
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  )
}
