import type { ReactNode } from 'react'
import { KeyValues } from '@/components/content/key-values'
import { AudienceLabel } from '@/components/timeline/field'
import { Card } from '@/components/ui/card'
import { ShortId } from '@/components/ui/copyable'
import { Time } from '@/components/ui/time'
import type { ExecutionResult, Receipt } from '@/lib/domain/trial/execution'
import { STOP_REASON_CLAUSES, wasCutShort } from '@/lib/domain/trial/reason'
import { formatCount, formatDecimal } from '@/lib/values/format'
import { explainTurns, type OutlineTotals } from '@/lib/viewing/outline'
import { Detail, Details, Section } from './details'
import { Phases } from './phases'

interface ExecutionCardProps {
  result: ExecutionResult
  receipt: Receipt
  totals: OutlineTotals | undefined
  hidesRewards: boolean
}

export function ExecutionCard({ result, receipt, totals, hidesRewards }: ExecutionCardProps): ReactNode {
  const { stop_reason, turns, step_reward_total, error_code } = result
  const turnsNote = totals && explainTurns(totals, turns)
  return (
    <Card title="Details">
      <div className="space-y-3 px-4 py-3">
        <Details>
          <Detail label="Stop reason">
            {stop_reason ? (
              <>
                {/* Why it was cut short, or broke, is said above. */}
                {!wasCutShort(stop_reason) && stop_reason !== 'error' && (
                  <p className="first-letter:uppercase">{STOP_REASON_CLAUSES[stop_reason]}</p>
                )}
                <code className="text-xs text-muted">{stop_reason}</code>
              </>
            ) : (
              <span className="text-muted">Not reported</span>
            )}
          </Detail>
          <Detail label="Error code">{error_code && <code className="text-xs">{error_code}</code>}</Detail>
          <Detail label="Turns">
            {turnsNote ? (
              <>
                {formatCount(totals.turns)} <span className="ml-1 text-[11px] text-muted">({turnsNote})</span>
              </>
            ) : (
              turns !== null && formatCount(turns)
            )}
          </Detail>
          <Detail label="Step rewards">
            {step_reward_total !== null && !hidesRewards && (
              <>
                {formatDecimal(step_reward_total)} <AudienceLabel audience="training" />
              </>
            )}
          </Detail>
          <Detail label="Started">
            {receipt.started_at && <Time at={receipt.started_at} as="moment" />}
          </Detail>
          <Detail label="Trace id">{receipt.trace_id && <ShortId id={receipt.trace_id} />}</Detail>
          <Detail label="Session">{receipt.session_id}</Detail>
          <Detail label="Trial id">
            <ShortId id={receipt.trial_id} />
          </Detail>
        </Details>
        {result.metadata && (
          <Section title="Metadata">
            <KeyValues items={Object.entries(result.metadata)} lines={4} />
          </Section>
        )}
        {receipt.phases.length > 0 && (
          <Section title="Where the time went">
            <Phases phases={receipt.phases} recording_ms={receipt.recording_ms} />
          </Section>
        )}
      </div>
    </Card>
  )
}
