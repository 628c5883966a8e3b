'use client'

import { ListTree } from 'lucide-react'
import { parseAsString, useQueryState, useQueryStates } from 'nuqs'
import { type ReactNode, useMemo } from 'react'
import { PAGE_SIZE } from '@/lib/page-api/paging'
import { usePageRead, useRead } from '@/app/_lib/use-read'
import { JobLabels } from '@/components/annotations/job-labels'
import { type AnswerColumn, listRowsOf } from '@/components/answers/columns'
import { withSeriesColors } from '@/components/charts/series-colors'
import { JobReviews } from '@/components/job/agreement/job-reviews'
import { Causes } from '@/components/job/causes'
import { EventLog } from '@/components/job/event-log'
import { TaskFilters } from '@/components/job/filters/task-filters'
import { TrialFilters } from '@/components/job/filters/trial-filters'
import { trialHref, VIEWS_ID } from '@/components/job/links'
import { Pins } from '@/components/job/pins'
import { SpendTable } from '@/components/job/spend-table'
import { MarkLegend } from '@/components/job/trials/attempt-mark'
import { TaskGrid } from '@/components/job/trials/task-grid'
import { TrialsTable } from '@/components/job/trials/trials-table'
import { VerifierTable } from '@/components/job/verifier-table'
import { Card } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { Pager } from '@/components/ui/pager'
import { Tabs } from '@/components/ui/tabs'
import type { BrowsedCauses, JobSummary, TabData } from '@/lib/page-api/answers'
import { read } from '@/lib/page-api/read'
import { rankAgents } from '@/lib/results/ranking'
import type { AgentResult } from '@/lib/results/schemas/result'
import type { JobTab } from '@/lib/viewing/job-query'
import type { ListRows } from '@/lib/viewing/list-steps'
import { AnswersView, diffBaseAt } from '../_answers/answers-view'
import { TrialPanel } from '../_answers/trial-panel'
import { LabelActions, LabelMatches, NoteActions } from './job-annotations'
import { JobScans } from './job-scans'
import { type JobParams, jobParsers } from './search-params'
import { SendToReview } from './send-to-review'
import { WithdrawAudit } from './withdraw-audit'

const TABS = [
  { id: 'answers', label: 'Answers' },
  { id: 'tasks', label: 'Tasks' },
  { id: 'trials', label: 'Trials' },
  { id: 'causes', label: 'Causes' },
  { id: 'labels', label: 'Labels' },
  { id: 'verifiers', label: 'Verifiers' },
  { id: 'reviews', label: 'Reviews' },
  { id: 'spend', label: 'Spend' },
  { id: 'events', label: 'Events' },
  { id: 'pins', label: 'Pins' },
] as const

const TYPED_PARAMS = ['q', 'named', 'min', 'max'] as const

type Query = JobParams & { diff: string | null }

interface TabBodyProps {
  job: JobSummary
  agents: (AgentResult & AnswerColumn)[]
  data: TabData
  query: Query
  onChange: (change: Partial<Query>) => void
  hrefOf: (trial: { id: string }) => string
}

/** The Trials that the panel steps through. */
function rowsOf({ data, agents }: TabBodyProps): ListRows {
  if (data.tab === 'answers') return listRowsOf(data.items, agents)
  if (data.tab === 'trials') return data.items.map(({ id }) => [{ ids: [id] }])
  if (data.tab !== 'tasks') return []
  return data.items.map(({ attempts }) =>
    agents.map(({ name }) => ({ ids: attempts.flatMap(({ id, agent }) => (agent === name ? id : [])) })),
  )
}

/** A Trial's page steps through a list of Trials. Where none is like the list shown, it steps along the row. */
function hrefInList(data: TabData, query: Query, id: string): string {
  if (data.tab === 'trials') return trialHref(data.items.find((trial) => trial.id === id) ?? { id }, query)
  if (data.tab === 'answers') return trialHref({ id }, { ...query, sort: null })
  const row =
    data.tab === 'tasks' &&
    (query.named || query.order) &&
    data.items.find(({ attempts }) => attempts.some((each) => each.id === id))
  return trialHref({ id }, row ? { task: row.name } : { tag: query.tag })
}

function JobCauses({ job, causes }: { job: JobSummary; causes: BrowsedCauses }): ReactNode {
  // These take every record of the Job to work out, so the causes do not wait for them.
  const { data: habits = [] } = useRead(causes.total > 0 ? read('habits', { job_id: job.id }) : null, {
    version: job.revision,
  })
  return <Causes job={job} causes={causes} habits={habits} />
}

function TabBody({ job, agents, data, query, onChange, hrefOf }: TabBodyProps): ReactNode {
  if (job.totals.trials === 0 && ['answers', 'tasks', 'trials'].includes(data.tab)) {
    return (
      <EmptyState icon={ListTree} title="No Trials">
        <p>None is recorded for this Job. Pins has the Agents and Verifiers that it names.</p>
      </EmptyState>
    )
  }
  switch (data.tab) {
    case 'answers':
      return <AnswersView answers={data} columns={agents} query={query} onChange={onChange} />
    case 'tasks':
      return (
        <>
          <TaskFilters job={job} query={query} tags={data.tags} matches={data.total} onChange={onChange}>
            <MarkLegend
              attempts={data.items.flatMap((task) => task.attempts)}
              interrupted={job.interrupted}
            />
          </TaskFilters>
          <TaskGrid job={job} agents={agents} tasks={data.items} query={query} hrefOf={hrefOf} />
        </>
      )
    case 'trials':
      return (
        <>
          <TrialFilters
            filter={query}
            choices={data.choices}
            causeLabel={data.cause_label}
            starts={new Map(data.task_starts)}
            matches={data.total}
            onChange={onChange}
          >
            <LabelMatches jobId={job.id} filter={query} matches={data.total} />
            <SendToReview jobId={job.id} filter={query} />
          </TrialFilters>
          <TrialsTable job={job} trials={data.items} query={query} onChange={onChange} />
        </>
      )
    case 'causes':
      return (
        <>
          <JobScans jobId={job.id} />
          <JobCauses job={job} causes={data} />
        </>
      )
    case 'labels':
      return (
        <JobLabels
          job={job}
          annotations={data}
          actionsOf={(label) => <LabelActions jobId={job.id} label={label} labels={data.labels} />}
          noteActionsOf={(note) => <NoteActions jobId={job.id} note={note} />}
        />
      )
    case 'verifiers':
      return <VerifierTable job={job} means={data.means} />
    case 'reviews':
      return (
        <JobReviews
          jobId={job.id}
          results={data.results}
          starts={new Map(data.task_starts)}
          withdrawalOf={(audit) => <WithdrawAudit jobId={job.id} audit={audit} />}
        />
      )
    case 'spend':
      return <SpendTable job={job} />
    case 'events':
      return <EventLog events={data.items} starts={new Map(data.task_starts)} />
    case 'pins':
      return <Pins plan={job.plan} tasks={data.items} />
  }
}

export function JobTabs({ job, firstTab }: { job: JobSummary; firstTab: JobTab }): ReactNode {
  const [params, setParams] = useQueryStates(jobParsers, { history: 'push' })
  // Apart from the rest, since the rows do not depend on it.
  const [diff, setDiff] = useQueryState('diff', parseAsString.withOptions({ history: 'push' }))
  const tab = params.tab ?? firstTab
  const data = usePageRead(read('jobTab', { job_id: job.id, ...params, tab }), { version: job.revision })

  function change({ diff: chosen, ...changed }: Partial<Query>): void {
    if (chosen !== undefined) return void setDiff(chosen)
    // Back leaves what was typed in one step, and not letter by letter.
    const isTypingOn = TYPED_PARAMS.some((name) => params[name] !== null && (changed[name] ?? null) !== null)
    const page = 'attempt' in changed ? params.page : 1
    void setParams({ tab, ...changed, page }, { history: isTypingOn ? 'replace' : 'push' })
  }

  const agents = useMemo(() => {
    const colored = withSeriesColors(job.totals.agents)
    // Columns that changed places with every new result would be hard to watch.
    return job.status === 'running' ? colored : rankAgents(colored)
  }, [job.totals.agents, job.status])
  const query = { ...params, diff }
  const hrefOf = ({ id }: { id: string }): string => hrefInList(data, query, id)
  const body = { job, agents, data, query, onChange: change, hrefOf }
  const paging = {
    page: params.page,
    pageSize: 'page_size' in data ? data.page_size : PAGE_SIZE,
    total: 'total' in data ? data.total : 0,
    onPage: (page: number, options?: { history: 'replace' }) => void setParams({ tab, page }, options),
  }
  return (
    <div id={VIEWS_ID} className="scroll-mt-14 sm:scroll-mt-28">
      <TrialPanel
        list={{ ...paging, rows: rowsOf(body) }}
        hrefOf={hrefOf}
        baseOf={(place) =>
          data.tab === 'answers' ? diffBaseAt({ answers: data, columns: agents, query }, place) : null
        }
      >
        <Card className="overflow-clip max-sm:*:first:grid max-sm:*:first:grid-cols-5">
          <Tabs
            label="Views of the Job"
            tabs={TABS}
            current={tab}
            onSelect={(next) => change({ tab: next })}
          />
          <TabBody {...body} />
          {'total' in data && <Pager {...paging} rows={data.items.length} />}
        </Card>
      </TrialPanel>
    </div>
  )
}
