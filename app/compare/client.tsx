'use client'

import { useQueryStates } from 'nuqs'
import { type ReactNode, useState } from 'react'
import { IDLE_POLL_MS, LIVE_POLL_MS, type Preloaded, useServerData } from '@/app/_lib/use-server-data'
import { ComparisonView } from '@/components/compare/comparison-view'
import { JobChoices } from '@/components/compare/job-choices'
import { NothingPicked } from '@/components/compare/nothing-picked'
import { PickedJobs } from '@/components/compare/picked-jobs'
import { Notice } from '@/components/ui/notice'
import { PageHeader } from '@/components/ui/page-header'
import { isBeingRun } from '@/lib/domain/job-status'
import { type Comparison, MAX_COMPARED_JOBS } from '@/lib/results/compare/comparison'
import type { ComparedJob } from '@/lib/store/compare/compared-jobs'
import type { JobChoice } from '@/lib/store/compare/list-job-choices'
import type { Page } from '@/lib/store/page'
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
  comparison: Preloaded<Comparison>
  choices: Preloaded<Page<JobChoice>>
}

function pollJobs(jobs: ComparedJob[]): number {
  return jobs.some(isBeingRun) ? LIVE_POLL_MS : IDLE_POLL_MS
}

function isStartOf(typed: string, id: string): boolean {
  const start = typed.trim().toLowerCase()
  return id.startsWith(start) || id.startsWith(`job_${start}`)
}

export function CompareClient(first: FirstPaint): ReactNode {
  const [params, setParams] = useQueryStates(compareParams)
  const [search, setSearch] = useState('')
  const jobs =
    useServerData(comparedJobsUrl(withinLimit(params.job)), { preloaded: first.jobs, pollMs: pollJobs }) ?? []
  const ids = jobs.map(({ id }) => id)
  const query = queryOf(params)
  const comparison = useServerData(comparisonUrl(ids, query), {
    preloaded: first.comparison,
    version: versionOf(jobs),
  })
  const choices =
    useServerData(jobChoicesUrl(search), { preloaded: first.choices, pollMs: () => IDLE_POLL_MS }) ??
    first.choices.data

  // The address may give a Job by the start of its id, and may be ahead of what has been read.
  const picked = params.job.filter(Boolean).map((typed) => ids.find((id) => isStartOf(typed, id)) ?? typed)

  function toggle(id: string): void {
    const job = picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id]
    void setParams({ job }, { history: 'push' })
  }

  const picker = (
    <JobChoices choices={choices} picked={picked} search={search} onSearch={setSearch} onToggle={toggle} />
  )
  return (
    <>
      <PageHeader title="Compare" />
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
          {comparison?.benchmarks.map((benchmark) => (
            <ComparisonView
              key={benchmark.name}
              comparison={benchmark}
              jobs={comparison.jobs}
              query={query}
            />
          ))}
        </div>
      )}
    </>
  )
}
