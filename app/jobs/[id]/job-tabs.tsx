'use client'

import { ListTree } from 'lucide-react'
import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { PAGE_SIZE } from '@/lib/page-api/paging'
import { usePageRead } from '@/app/_lib/use-read'
import { JobAgreement } from '@/components/job/agreement/job-agreement'
import { AuditResults } from '@/components/job/overview/audit-results'
import { EventLog } from '@/components/job/event-log'
import { TaskFilters } from '@/components/job/filters/task-filters'
import { TrialFilters } from '@/components/job/filters/trial-filters'
import { VIEWS_ID } from '@/components/job/links'
import { Pins } from '@/components/job/pins'
import { SpendTable } from '@/components/job/spend-table'
import { TaskGrid } from '@/components/job/trials/task-grid'
import { TrialsTable } from '@/components/job/trials/trials-table'
import { VerifierTable } from '@/components/job/verifier-table'
import { Card } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { Pager } from '@/components/ui/pager'
import { Tabs } from '@/components/ui/tabs'
import type { JobSummary, TabData } from '@/lib/page-api/answers'
import { read } from '@/lib/page-api/read'
import { type JobParams, jobParsers } from './search-params'
import { SendToReview } from './send-to-review'

const TABS = [
  { id: 'tasks', label: 'Tasks' },
  { id: 'trials', label: 'Trials' },
  { id: 'verifiers', label: 'Verifiers' },
  { id: 'reviews', label: 'Reviews' },
  { id: 'spend', label: 'Spend' },
  { id: 'events', label: 'Events' },
  { id: 'pins', label: 'Pins' },
] as const

const TYPED_PARAMS = ['q', 'named', 'min', 'max'] as const

interface TabBodyProps {
  job: JobSummary
  data: TabData
  query: JobParams
  onChange: (change: Partial<JobParams>) => void
}

function TabBody({ job, data, query, onChange }: TabBodyProps): ReactNode {
  if (job.totals.trials === 0 && (data.tab === 'tasks' || data.tab === 'trials')) {
    return (
      <EmptyState icon={ListTree} title="No Trials">
        <p>None is recorded for this Job. Pins has the Agents and Verifiers that it names.</p>
      </EmptyState>
    )
  }
  switch (data.tab) {
    case 'tasks':
      return (
        <>
          {job.totals.tasks > 1 && (
            <TaskFilters job={job} query={query} tags={data.tags} matches={data.total} onChange={onChange} />
          )}
          <TaskGrid job={job} tasks={data.items} query={query} />
        </>
      )
    case 'trials':
      return (
        <>
          <TrialFilters filter={query} choices={data.choices} matches={data.total} onChange={onChange}>
            <SendToReview jobId={job.id} filter={query} />
          </TrialFilters>
          <TrialsTable job={job} trials={data.items} query={query} onChange={onChange} />
        </>
      )
    case 'verifiers':
      return <VerifierTable job={job} means={data.means} />
    case 'reviews':
      return (
        <>
          <AuditResults jobId={job.id} audits={data.audits} />
          <JobAgreement jobId={job.id} agreement={data.agreement} />
        </>
      )
    case 'spend':
      return <SpendTable job={job} />
    case 'events':
      return <EventLog events={data.items} />
    case 'pins':
      return <Pins plan={job.plan} tasks={data.items} />
  }
}

export function JobTabs({ job }: { job: JobSummary }): ReactNode {
  const [params, setParams] = useQueryStates(jobParsers, { history: 'push' })
  const data = usePageRead(read('jobTab', { job_id: job.id, ...params }), { version: job.revision })

  function change(changed: Partial<JobParams>): void {
    // Back leaves what was typed in one step, and not letter by letter.
    const isTypingOn = TYPED_PARAMS.some((name) => params[name] !== null && (changed[name] ?? null) !== null)
    void setParams({ ...changed, page: 1 }, { history: isTypingOn ? 'replace' : 'push' })
  }

  return (
    <div id={VIEWS_ID} className="scroll-mt-44 sm:scroll-mt-28">
      <Card>
        <Tabs label="Views of the Job" tabs={TABS} current={params.tab} onSelect={(tab) => change({ tab })} />
        <TabBody job={job} data={data} query={params} onChange={change} />
        {'total' in data && (
          <Pager
            page={params.page}
            pageSize={PAGE_SIZE}
            total={data.total}
            rows={data.items.length}
            onPage={(page, options) => setParams({ page }, options)}
          />
        )}
      </Card>
    </div>
  )
}
