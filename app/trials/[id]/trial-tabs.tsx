import type { ReactNode } from 'react'
import { useAddressOfRead } from '@/app/_lib/use-read'
import { TABS_ANCHOR } from '@/components/checks/anchors'
import { ArtifactUrl } from '@/components/content/media'
import { ReceiptDetails } from '@/components/trial/receipt-details'
import { TaskDetails } from '@/components/trial/task-details'
import { Card } from '@/components/ui/card'
import { Tabs } from '@/components/ui/tabs'
import { isExecuting } from '@/lib/domain/trial/status'
import type { ExecutionDetail, TrialDetail } from '@/lib/page-api/answers'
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
  const addressOf = useAddressOfRead()
  if (tab === 'task') {
    const reads =
      execution && timelineReads({ trial_id: detail.trial.id, execution_id: execution.execution_id })
    return (
      <ArtifactUrl value={reads ? (path) => addressOf(reads.image(path)) : null}>
        <TaskDetails task={detail.task} />
      </ArtifactUrl>
    )
  }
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
          >
            <AgentViewControl />
          </EpisodeBrowser>
        </TimelineProvider>
      )
    case 'usage':
      return <UsageTab detail={detail} execution={execution} onFocus={onFocus} />
    case 'artifacts':
      if (artifacts.length === 0) return <Nothing>This execution has no artifacts.</Nothing>
      return <ArtifactsTab artifacts={artifacts} execution={key} />
    case 'receipt':
      if (!receipt) return <Nothing>The receipt is written when the execution ends.</Nothing>
      return <ReceiptDetails receipt={receipt} detail={detail} />
  }
}

export function TrialTabs(props: TrialTabsProps): ReactNode {
  return (
    <Card>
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
      <TabBody {...props} />
    </Card>
  )
}
