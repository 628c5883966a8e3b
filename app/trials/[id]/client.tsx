'use client'

import { useQueryStates } from 'nuqs'
import { type ReactNode, useState } from 'react'
import { IDLE_POLL_MS, LIVE_POLL_MS, type Preloaded, useServerData } from '@/app/_lib/use-server-data'
import { Audits } from '@/components/trial/audits'
import { ExecutionCard } from '@/components/trial/execution-card'
import { ExecutionError, ExecutionPicker } from '@/components/trial/executions'
import { TrialHeader, TrialSummary } from '@/components/trial/trial-header'
import { Verifiers } from '@/components/trial/verifiers'
import { isUnderWay } from '@/lib/domain/trial/status'
import type { OutlineTotals } from '@/lib/domain/viewing/outline'
import type { ViewedTrial } from '@/lib/store/trials/get-trial-for-viewer'
import { useEpisodeRead, usePreloadedRead } from '../episode-reads'
import { useAgentView } from '../timeline-provider'
import { executionUrls, trialUrl } from '../urls'
import { TrialChecks } from './_checks/trial-checks'
import { RerunTrial } from './rerun-trial'
import { shownExecution, trialParsers } from './search-params'
import { TrialExports } from './trial-exports'
import { TrialNeighbours } from './trial-neighbours'
import { TrialTabs } from './trial-tabs'

function pollInterval({ trial, job }: ViewedTrial): number | false {
  if (trial.status === 'succeeded') return false
  return isUnderWay(trial.status) && !job.interrupted ? LIVE_POLL_MS : IDLE_POLL_MS
}

interface TrialClientProps {
  initial: ViewedTrial
  openingRecords: Preloaded<string> | null
}

export function TrialClient({ initial, openingRecords }: TrialClientProps): ReactNode {
  usePreloadedRead(openingRecords)
  const url = trialUrl(initial.trial.id)
  const detail = useServerData(url, { preloaded: { url, data: initial }, pollMs: pollInterval }) ?? initial
  const [params, setParams] = useQueryStates(trialParsers)
  // A link to the record that is already focused changes no address, and must still scroll to it.
  const [jumps, setJumps] = useState(0)
  const execution = shownExecution(detail, params)
  const [agentView] = useAgentView()
  const totals = useEpisodeRead<OutlineTotals>(
    execution?.result ? executionUrls(detail.trial.id, execution.execution_id).outline : null,
    execution?.record_count,
  )

  function focusRecord(record: number): void {
    setJumps((count) => count + 1)
    void setParams({ tab: 'timeline', execution: execution?.execution_id, record })
  }

  return (
    <div className="space-y-4">
      <TrialHeader
        detail={detail}
        exports={
          <>
            <TrialNeighbours trial={detail.trial} />
            <RerunTrial detail={detail} />
            <TrialExports detail={detail} execution={execution} />
          </>
        }
      />
      <TrialSummary detail={detail} />
      <ExecutionPicker
        detail={detail}
        current={execution}
        onSelect={(id) => setParams({ execution: id, record: null })}
      />
      <TrialChecks detail={detail} execution={execution} />
      {execution?.result && <ExecutionError executionId={execution.execution_id} result={execution.result} />}
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_22rem]">
        <aside
          aria-label="Result"
          tabIndex={0}
          className="space-y-4 rounded-lg lg:sticky lg:top-27 lg:order-last lg:max-h-[calc(100dvh-7.5rem)] lg:overflow-y-auto"
        >
          <Verifiers detail={detail} execution={execution} onCite={focusRecord} />
          {execution?.selected && <Audits detail={detail} onCite={focusRecord} />}
          {execution?.result && execution.receipt && (
            <ExecutionCard
              result={execution.result}
              receipt={execution.receipt}
              totals={totals.isPlaceholderData ? undefined : totals.data}
              hidesRewards={agentView && params.tab === 'timeline'}
            />
          )}
        </aside>
        <TrialTabs
          detail={detail}
          execution={execution}
          tab={params.tab}
          focused={params.record}
          jumps={jumps}
          onTab={(tab) => setParams({ tab, record: null })}
          onFocus={focusRecord}
        />
      </div>
    </div>
  )
}
