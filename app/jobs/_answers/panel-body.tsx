'use client'

import clsx from 'clsx'
import { type ReactNode, useState } from 'react'
import { LIVE_POLL_MS, IDLE_POLL_MS, useRead } from '@/app/_lib/use-read'
import { FetchedRecord } from '@/app/trials/episode-timeline'
import { TimelineProvider } from '@/app/trials/timeline-provider'
import { timelineReads } from '@/app/trials/timeline-reads'
import { type Adding, TrialAnnotations } from '@/app/trials/trial-annotations'
import { AskedAndAnswered, PanelHeading } from '@/components/answers/panel-summary'
import { ExecutionError } from '@/components/trial/executions'
import { Verifiers } from '@/components/trial/verifiers'
import { Button } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { useRouter } from '@/components/ui/link'
import { isUnderWay } from '@/lib/domain/trial/status'
import type { ExecutionDetail, TrialDetail } from '@/lib/page-api/answers'
import { read } from '@/lib/page-api/read'
import { countOf, formatCount } from '@/lib/values/format'

const RECORDS_AT_ONCE = 20

/** What to mark an answer's difference from: its Task's answer key, or another Trial's answer. */
export type DiffBase = { label: string; trialId?: string }

function Transcript({ detail, execution }: { detail: TrialDetail; execution: ExecutionDetail }): ReactNode {
  const [wanted, setWanted] = useState(RECORDS_AT_ONCE)
  const { execution_id, record_count: recordCount } = execution
  const reads = timelineReads({ trial_id: detail.trial.id, execution_id })
  const count = Math.min(wanted, recordCount)
  return (
    <Card title="Timeline">
      <TimelineProvider reads={reads} recordCount={recordCount} simulated={detail.agent.simulated}>
        <div className="py-2">
          {Array.from({ length: count }, (_, index) => (
            <FetchedRecord key={index} sequence={index + 1} timeline={{ reads, recordCount }} />
          ))}
        </div>
      </TimelineProvider>
      {count < recordCount && (
        <div className="flex items-center gap-3 border-t px-4 py-2 text-muted">
          <Button onClick={() => setWanted(count + RECORDS_AT_ONCE * 2)}>Show more</Button>
          {formatCount(count)} of {countOf(recordCount, 'record')}
        </div>
      )}
    </Card>
  )
}

export function PanelBody({ trialId, base }: { trialId: string; base: DiffBase | null }): ReactNode {
  const router = useRouter()
  const [adding, setAdding] = useState<Adding | null>(null)
  const { data: detail, failure } = useRead(read('trial', { trial_id: trialId }), {
    pollMs: ({ trial, job }) => (isUnderWay(trial.status) && !job.interrupted ? LIVE_POLL_MS : IDLE_POLL_MS),
    showsRefusal: true,
  })
  const other = useRead(base?.trialId ? read('trial', { trial_id: base.trialId }) : null, {
    pollMs: () => false,
  })
  // The Trial before stays while the next is read, so that stepping does not flash.
  const isOutdated = !detail?.trial.id.startsWith(trialId)
  if (!detail || (isOutdated && failure)) {
    return (
      <p role="status" className="p-4 text-muted">
        {failure?.message ?? 'Loading the Trial…'}
      </p>
    )
  }
  const execution = detail.executions.at(-1)
  const otherAnswer = other.isOutdated ? null : other.data?.executions.at(-1)?.result?.output
  const against =
    base && !isOutdated
      ? { label: base.label, value: base.trialId ? otherAnswer : detail.task.expected }
      : null
  return (
    <div
      key={detail.trial.id}
      aria-busy={isOutdated}
      className={clsx('space-y-3 p-4 transition-opacity', isOutdated && 'opacity-50 delay-150')}
    >
      <PanelHeading detail={detail} />
      {execution?.result && <ExecutionError executionId={execution.execution_id} result={execution.result} />}
      <TrialAnnotations
        detail={detail}
        adding={adding}
        setAdding={setAdding}
        isOutdated={isOutdated}
        onCite={({ sequence, execution_id }) =>
          router.push(
            `/trials/${detail.trial.id}?record=${sequence}&execution=${execution_id ?? execution?.execution_id}`,
          )
        }
      />
      <AskedAndAnswered detail={detail} execution={execution} against={against} />
      <Verifiers
        detail={detail}
        execution={execution}
        onCite={(record) => router.push(`/trials/${detail.trial.id}?record=${record}`)}
      />
      {execution && execution.record_count > 0 && <Transcript detail={detail} execution={execution} />}
    </div>
  )
}
