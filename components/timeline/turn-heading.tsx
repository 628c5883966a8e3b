'use client'

import clsx from 'clsx'
import { ChevronRight } from 'lucide-react'
import { type ReactNode, use, useState } from 'react'
import { formatCost } from '@/lib/domain/spend/format-amount'
import { costOf, usageOfCall } from '@/lib/domain/spend/usage'
import { customerTurnOf, type EpisodeRecord, type ModelCallRecord } from '@/lib/domain/trial/episode'
import { countOf, formatCount, formatDuration, markSimulated } from '@/lib/values/format'
import type { TimelineEntry } from '@/lib/viewing/timeline'
import { AudienceLabel, audienceOfRequest } from './field'
import { TimelineContext } from './timeline-context'

const ORDINARY_FINISHES = [null, 'stop', 'tool_calls', 'end_turn', 'tool_use']

function describeFinish({ finish_reason }: ModelCallRecord): string | null {
  if (ORDINARY_FINISHES.includes(finish_reason)) return null
  return finish_reason === 'length' ? 'cut off at its length limit' : `stopped by ${finish_reason}`
}

function callFacts(call: ModelCallRecord, simulated: boolean): (string | false | null)[] {
  const { input_tokens, output_tokens } = call.usage
  const cost = costOf(usageOfCall(call))
  return [
    call.model && markSimulated(call.model, simulated),
    input_tokens !== null && `${countOf(input_tokens, 'token')} in`,
    output_tokens !== null && `${formatCount(output_tokens)} out`,
    cost.value !== null && `${formatCost(cost)}${simulated ? ' (made up)' : ''}`,
    describeFinish(call),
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

function RequestToggle({
  call,
  open,
  onToggle,
}: {
  call: ModelCallRecord
  open: boolean
  /** Absent where the request cannot be shown. */
  onToggle?: () => void
}): ReactNode {
  const isRepeat = !call.reconstructed && call.messages_offset === call.message_count
  return (
    <div role="group" aria-label="Request" className="flex items-baseline gap-x-2 text-xs/5">
      <button
        type="button"
        aria-expanded={open}
        disabled={!onToggle}
        title={onToggle && 'Show the whole request'}
        onClick={onToggle}
        className="inline-flex items-center gap-0.5 text-muted enabled:hover:text-accent"
      >
        {isRepeat && 'The same '}
        {countOf(call.message_count, 'message')}
        {call.tools.length > 0 && `, ${countOf(call.tools.length, 'tool')}`}
        {onToggle && <ChevronRight className={clsx('size-3 self-center', open && 'rotate-90')} />}
      </button>
      <AudienceLabel audience={audienceOfRequest(call)} />
    </div>
  )
}

/** A turn's number, and what its model call was sent and used. */
export function TurnHeading({ entry: { record, opens_turn } }: { entry: TimelineEntry }): ReactNode {
  const { simulated = false, agentView, forReviewer, drawRequest } = use(TimelineContext)
  const [open, setOpen] = useState(false)
  const facts = agentView ? '' : describe(record, simulated)
  const call = record.kind === 'model.call' ? record : null
  // A request that was made from the transcript would tell a reviewer nothing new.
  const request = call && call.message_count > 0 && !(forReviewer && call.reconstructed) ? call : null
  if (!opens_turn && !request && (!call || facts === '')) return null
  return (
    <div className="mb-1.5">
      <div className="flex flex-wrap items-baseline gap-x-4">
        {opens_turn && <h2 className="font-semibold">Turn {formatCount(record.turn)}</h2>}
        {request && (
          <RequestToggle call={request} open={open} onToggle={drawRequest && (() => setOpen(!open))} />
        )}
        <p className="text-[11px]/5 wrap-anywhere text-muted @md:ml-auto">{facts}</p>
      </div>
      {open && request && <div className="mt-1">{drawRequest?.(request)}</div>}
    </div>
  )
}
