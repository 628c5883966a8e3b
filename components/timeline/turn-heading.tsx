'use client'

import { type ReactNode, use } from 'react'
import { formatCost } from '@/lib/domain/spend/format-amount'
import { costOf, usageOfCall } from '@/lib/domain/spend/usage'
import { customerTurnOf, type EpisodeRecord, type ModelCallRecord } from '@/lib/domain/trial/episode'
import { formatCount, formatDuration, markSimulated } from '@/lib/values/format'
import type { TimelineEntry } from '@/lib/viewing/timeline'
import { TimelineContext } from './timeline-context'

const ORDINARY_FINISHES = [null, 'stop', 'tool_calls', 'end_turn', 'tool_use']

function callFacts(call: ModelCallRecord, simulated: boolean): (string | false | null)[] {
  const { input_tokens, output_tokens } = call.usage
  const cost = costOf(usageOfCall(call))
  return [
    call.model && markSimulated(call.model, simulated),
    input_tokens !== null && `${formatCount(input_tokens)} in`,
    output_tokens !== null && `${formatCount(output_tokens)} out`,
    cost.value !== null && `${formatCost(cost)}${simulated ? ' (made up)' : ''}`,
    !ORDINARY_FINISHES.includes(call.finish_reason) && `stopped by ${call.finish_reason}`,
  ]
}

/** What the source did not report is left out. */
function describe(record: EpisodeRecord, simulated: boolean): string {
  // Beside a turn, the time that a customer took would read as the Agent's.
  const duration =
    record.duration_ms !== null && !customerTurnOf(record) && formatDuration(record.duration_ms)
  return [...(record.kind === 'model.call' ? callFacts(record, simulated) : []), duration]
    .filter(Boolean)
    .join(' · ')
}

export function TurnHeading({ entry: { record, opens_turn } }: { entry: TimelineEntry }): ReactNode {
  const { simulated = false, agentView } = use(TimelineContext)
  const facts = agentView ? '' : describe(record, simulated)
  if (!opens_turn && (record.kind !== 'model.call' || facts === '')) return null
  return (
    <div className="mb-1.5 flex flex-wrap items-baseline justify-between gap-x-4">
      {opens_turn && <h2 className="font-semibold">Turn {formatCount(record.turn)}</h2>}
      <p className="ml-auto text-xs wrap-anywhere text-muted">{facts}</p>
    </div>
  )
}
