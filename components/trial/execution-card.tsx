import type { ReactNode } from 'react'
import { Content } from '@/components/content/content'
import { AUDIENCES } from '@/components/timeline/field'
import { Card } from '@/components/ui/card'
import { Time } from '@/components/ui/time'
import type { ExecutionResult, Receipt } from '@/lib/domain/trial/execution'
import { STOP_REASON_CLAUSES } from '@/lib/domain/trial/reason'
import { formatCount, formatDecimal } from '@/lib/values/format'
import { explainTurns, type OutlineTotals } from '@/lib/viewing/outline'
import { CutNotes } from './cut-notes'
import { Detail, Details, Section } from './details'
import { Phases } from './phases'

interface ExecutionCardProps {
  result: ExecutionResult
  receipt: Receipt
  totals: OutlineTotals | undefined
  hidesRewards: boolean
}

export function ExecutionCard({ result, receipt, totals, hidesRewards }: ExecutionCardProps): ReactNode {
  const { stop_reason, turns, step_reward_total, output } = result
  const turnsNote = totals && explainTurns(totals, turns)
  return (
    <Card title="How it ended">
      <div className="space-y-3 px-4 py-3">
        <p>
          {stop_reason
            ? `The episode ended because ${STOP_REASON_CLAUSES[stop_reason]}.`
            : 'No stop reason was reported.'}
        </p>
        <Details>
          <Detail label="Stop reason">{stop_reason && <code className="text-xs">{stop_reason}</code>}</Detail>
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
                {formatDecimal(step_reward_total)}{' '}
                <span className="ml-1 text-[11px] text-muted">{AUDIENCES.training.label}</span>
              </>
            )}
          </Detail>
          <Detail label="Started">
            {receipt.started_at && <Time at={receipt.started_at} as="moment" />}
          </Detail>
        </Details>
        {(output ?? '') !== '' && (
          <Section title="Final answer" note={AUDIENCES.agent.label}>
            <Content value={output} as="markdown" lines={1} />
          </Section>
        )}
        <CutNotes of={result} />
        {receipt.phases.length > 0 && (
          <Section title="Phases">
            <Phases phases={receipt.phases} />
          </Section>
        )}
      </div>
    </Card>
  )
}
