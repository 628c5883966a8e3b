'use client'

import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { PAGE_SIZE } from '@/app/_lib/paging'
import { type Preloaded, useServerData } from '@/app/_lib/use-server-data'
import { EventLog } from '@/components/job/event-log'
import { Pins } from '@/components/job/pins'
import { TaskGrid } from '@/components/job/task-grid'
import { TrialFilters } from '@/components/job/trial-filters'
import { TrialsTable } from '@/components/job/trials-table'
import { Card } from '@/components/ui/card'
import { Pager } from '@/components/ui/pager'
import { Tabs } from '@/components/ui/tabs'
import type { JobSummary } from '@/lib/store/jobs/get-job'
import type { TabData } from './read-tab'
import { jobParsers, tabUrl } from './search-params'

const TABS = [
  { id: 'tasks', label: 'Tasks' },
  { id: 'trials', label: 'Trials' },
  { id: 'events', label: 'Events' },
  { id: 'pins', label: 'Pins' },
] as const

function TabBody({ job, data }: { job: JobSummary; data: TabData }): ReactNode {
  if (data.tab === 'trials') return <TrialsTable job={job} trials={data.items} />
  if (data.tab === 'events') return <EventLog events={data.items} />
  return data.tab === 'pins' ? (
    <Pins plan={job.plan} tasks={data.items} />
  ) : (
    <TaskGrid job={job} tasks={data.items} />
  )
}

export function JobTabs({ job, preloaded }: { job: JobSummary; preloaded: Preloaded<TabData> }): ReactNode {
  const [params, setParams] = useQueryStates(jobParsers, { history: 'push' })
  const data = useServerData(tabUrl(job.id, params), { preloaded, version: job.revision }) ?? preloaded.data
  return (
    <Card>
      <Tabs
        label="Views of the Job"
        tabs={TABS}
        current={params.tab}
        onSelect={(tab) => setParams({ tab, page: 1 })}
      />
      {data.tab === 'trials' && (
        <TrialFilters
          job={job}
          filter={params}
          matches={data.total}
          onChange={(change) => setParams({ ...change, page: 1 })}
        />
      )}
      <TabBody job={job} data={data} />
      <Pager
        page={params.page}
        pageSize={PAGE_SIZE}
        total={data.total}
        onPage={(page) => setParams({ page })}
      />
    </Card>
  )
}
