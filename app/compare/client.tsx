'use client'

import { useQueryStates } from 'nuqs'
import { type ReactNode, useState } from 'react'
import { IDLE_POLL_MS, LIVE_POLL_MS, type Preloaded, useServerData } from '@/app/_lib/use-server-data'
import { JobChoices } from '@/components/compare/job-choices'
import { NothingPicked } from '@/components/compare/nothing-picked'
import { PickedJobs } from '@/components/compare/picked-jobs'
import { type ExportChoice, ExportMenu } from '@/components/ui/export-menu'
import { Notice } from '@/components/ui/notice'
import { PageHeader } from '@/components/ui/page-header'
import { isBeingRun } from '@/lib/domain/job/status'
import { MAX_COMPARED_JOBS } from '@/lib/results/compare/comparison'
import type { ComparedJob } from '@/lib/store/compare/compared-jobs'
import type { OverviewWithChoices } from '@/lib/store/compare/get-overview'
import type { JobChoice } from '@/lib/store/compare/list-job-choices'
import type { Page } from '@/lib/store/page'
import { Comparison } from './comparison'
import {
  comparedJobsUrl,
  compareParams,
  comparisonUrl,
  jobChoicesUrl,
  queryOf,
  versionOf,
  withinLimit,
} from './search-params'

interface FirstPaint {
  jobs: Preloaded<ComparedJob[]>
  comparison: Preloaded<OverviewWithChoices>
  choices: Preloaded<Page<JobChoice>>
}

function pollJobs(jobs: ComparedJob[]): number {
  return jobs.some(isBeingRun) ? LIVE_POLL_MS : IDLE_POLL_MS
}

function isStartOf(typed: string, id: string): boolean {
  const start = typed.trim().toLowerCase()
  return id.startsWith(start) || id.startsWith(`job_${start}`)
}

function exportsOf({ jobs, query }: OverviewWithChoices): ExportChoice[] {
  const url = comparisonUrl(
    jobs.map(({ id }) => id),
    query,
    '/api/ui/compare/export',
  )
  return [
    {
      label: 'Markdown',
      hint: 'Verdicts, figures and warnings, for a pull request',
      href: `${url}&format=md`,
    },
    { label: 'JSON', hint: 'The same as npx trialbook compare --json', href: `${url}&format=json` },
  ]
}

export function CompareClient(first: FirstPaint): ReactNode {
  const [params, setParams] = useQueryStates(compareParams)
  const [search, setSearch] = useState('')
  const jobs =
    useServerData(comparedJobsUrl(withinLimit(params.job)), { preloaded: first.jobs, pollMs: pollJobs }) ?? []
  const ids = jobs.map(({ id }) => id)
  const overview = useServerData(comparisonUrl(ids, queryOf(params)), {
    preloaded: first.comparison,
    version: versionOf(jobs),
  })
  const choices =
    useServerData(jobChoicesUrl(search), { preloaded: first.choices, pollMs: () => IDLE_POLL_MS }) ??
    first.choices.data

  // The address may give a Job by the start of its id, and may be ahead of what has been read.
  const picked = params.job.filter(Boolean).map((typed) => ids.find((id) => isStartOf(typed, id)) ?? typed)

  function pick(job: string[]): void {
    const dropsBaseline = picked.some((id) => !job.includes(id) && params.baseline?.startsWith(id))
    void setParams({ job, ...(dropsBaseline && { baseline: null }) }, { history: 'push' })
  }

  function toggle(id: string): void {
    pick(picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id])
  }

  const picker = (
    <JobChoices choices={choices} picked={picked} search={search} onSearch={setSearch} onToggle={toggle} />
  )
  return (
    <>
      <PageHeader
        title="Compare"
        actions={overview && picked.length > 0 && <ExportMenu choices={exportsOf(overview)} />}
      />
      {picked.length === 0 ? (
        <NothingPicked hasJobs={choices.total > 0 || search !== ''}>{picker}</NothingPicked>
      ) : (
        <div className="grid grid-cols-1 gap-4">
          <PickedJobs jobs={jobs} onRemove={toggle} picker={picker} />
          {picked.length > MAX_COMPARED_JOBS && (
            <Notice tone="warning">
              Only the first {MAX_COMPARED_JOBS} of the {picked.length} Jobs picked are compared.
            </Notice>
          )}
          {overview && (
            <Comparison
              overview={overview}
              version={versionOf(jobs)}
              onAdd={(added) => pick([...new Set([...picked, ...added])])}
            />
          )}
        </div>
      )}
    </>
  )
}
