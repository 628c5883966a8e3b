import type { ReactNode } from 'react'
import { TABS_ANCHOR } from '@/components/diagnostics/anchors'
import { ReceiptDetails } from '@/components/trial/receipt-details'
import { TaskDetails } from '@/components/trial/task-details'
import { Card } from '@/components/ui/card'
import { Tabs } from '@/components/ui/tabs'
import { isExecuting } from '@/lib/domain/trial/status'
import type { ExecutionDetail, TrialDetail } from '@/lib/page-api/answers'
import { textOfVerifierResult } from '@/lib/viewing/search'
import { EpisodeBrowser } from '../episode-browser'
import { AgentViewControl, TimelineProvider } from '../timeline-provider'
import { timelineReads } from '../timeline-reads'
import { ArtifactsTab } from './artifacts-tab'
import type { TrialTab } from './search-params'
import { UsageTab } from './usage-tab'

interface TrialTabsProps {
  detail: TrialDetail
  execution: ExecutionDetail | undefined
  tab: TrialTab
  focused: number | null
  jumps: number
  onTab: (tab: TrialTab) => void
  onFocus: (sequence: number) => void
}

function Nothing({ children }: { children: string }): ReactNode {
  return <p className="px-4 py-10 text-center text-muted">{children}</p>
}

function TabBody({ detail, execution, tab, focused, jumps, onFocus }: TrialTabsProps): ReactNode {
  if (tab === 'task') return <TaskDetails task={detail.task} />
  if (!execution) return <Nothing>This Trial has not started, so nothing is recorded.</Nothing>
  const { execution_id, status, record_count, artifacts, receipt } = execution
  const key = { trial_id: detail.trial.id, execution_id }
  switch (tab) {
    case 'timeline':
      if (record_count === 0 && isExecuting(status)) return <Nothing>No records yet.</Nothing>
      return (
        <TimelineProvider
          reads={timelineReads(key)}
          recordCount={record_count}
          simulated={detail.agent.simulated}
        >
          <EpisodeBrowser
            execution={key}
            recordCount={record_count}
            focused={focused}
            jumps={jumps}
            isLive={isExecuting(status) && !detail.job.interrupted}
            onFocus={onFocus}
            beside={{
              'the Task': [detail.task.instructions, detail.task.input],
              'the answer': execution.result?.output,
              'the answer key': detail.task.expected,
              'the result': [
                execution.result?.error_message,
                execution.result?.verifier_results.map(textOfVerifierResult),
              ],
            }}
          />
        </TimelineProvider>
      )
    case 'usage':
      return <UsageTab detail={detail} execution={execution} onFocus={onFocus} />
    case 'artifacts':
      if (artifacts.length === 0) return <Nothing>No files were kept.</Nothing>
      return <ArtifactsTab artifacts={artifacts} execution={key} />
    case 'receipt':
      if (!receipt)
        return <Nothing>The receipt, which says exactly what ran, is written when the Trial ends.</Nothing>
      return <ReceiptDetails receipt={receipt} detail={detail} />
  }
}

export function TrialTabs(props: TrialTabsProps): ReactNode {
  return (
    <Card className="relative">
      <div id={TABS_ANCHOR} tabIndex={-1} className="scroll-mt-28 outline-none" />
      <Tabs<TrialTab>
        label="Parts of the Trial"
        current={props.tab}
        onSelect={props.onTab}
        tabs={[
          { id: 'timeline', label: 'Timeline' },
          { id: 'task', label: 'Task' },
          { id: 'usage', label: 'Usage' },
          { id: 'artifacts', label: 'Artifacts', count: props.execution?.artifacts.length || undefined },
          { id: 'receipt', label: 'Receipt' },
        ]}
      />
      {props.tab === 'timeline' && Boolean(props.execution?.record_count) && (
        <div className="top-1.5 right-4 max-sm:px-3 max-sm:pt-1.5 sm:absolute">
          <AgentViewControl />
        </div>
      )}
      <TabBody {...props} />
    </Card>
  )
}
