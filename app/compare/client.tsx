'use client'

import { useQueryStates } from 'nuqs'
import { type ReactNode, useState } from 'react'
import { IDLE_POLL_MS, LIVE_POLL_MS, useAddressOfRead, usePageRead } from '@/app/_lib/use-read'
import { GoneJobs } from '@/components/compare/gone-jobs'
import { JobChoices } from '@/components/compare/job-choices'
import { NothingPicked } from '@/components/compare/nothing-picked'
import { PickedJobs } from '@/components/compare/picked-jobs'
import { Button } from '@/components/ui/button'
import { ExportMenu } from '@/components/ui/export-menu'
import { Notice } from '@/components/ui/notice'
import { PageHeader } from '@/components/ui/page-header'
import { isBeingRun } from '@/lib/domain/job/status'
import { MAX_COMPARED_JOBS } from '@/lib/results/compare/comparison'
import { chooseBenchmark } from '@/lib/results/compare/overview'
import type { OverviewWithChoices } from '@/lib/page-api/answers'
import { read } from '@/lib/page-api/read'
import { countOf } from '@/lib/values/format'
import { Comparison } from './comparison'
import { compareParams, FIRST_PAGES, queryOf, versionOf, withinLimit } from './search-params'

function isStartOf(typed: string, id: string): boolean {
  const start = typed.trim().toLowerCase()
  return id.startsWith(start) || id.startsWith(`job_${start}`)
}

function ComparisonExports({ overview: { jobs, query } }: { overview: OverviewWithChoices }): ReactNode {
  const addressOf = useAddressOfRead()
  const job_ids = jobs.map(({ id }) => id)
  const hrefOf = (format: 'md' | 'json'): string =>
    addressOf(read('comparisonExport', { job_ids, query, format }))
  return (
    <ExportMenu
      choices={[
        {
          label: 'Report as HTML',
          hint: 'One file to send: verdicts, charts and Trials',
          href: addressOf(read('comparisonReport', { job_ids, query })),
        },
        { label: 'Markdown', hint: 'A comment for a pull request', href: hrefOf('md') },
        { label: 'JSON', hint: 'The same as npx trialbook compare --json', href: hrefOf('json') },
      ]}
    />
  )
}

export function CompareClient(): ReactNode {
  const [params, setParams] = useQueryStates(compareParams)
  const [search, setSearch] = useState('')
  const { jobs, gone } = usePageRead(read('comparedJobs', { job_ids: withinLimit(params.job) }), {
    pollMs: (latest) => (latest.jobs.some(isBeingRun) ? LIVE_POLL_MS : IDLE_POLL_MS),
  })
  const ids = jobs.map(({ id }) => id)
  // One of its Jobs may be deleted between two polls, and the next poll says which.
  const overview = usePageRead(read('comparison', { job_ids: ids, query: queryOf(params) }), {
    version: versionOf(jobs),
    outlivesDeletion: true,
  })
  const choices = usePageRead(read('jobChoices', { search }))

  // The address may give a Job by the start of its id, and may be ahead of what has been read.
  const picked = params.job.filter(Boolean).map((typed) => ids.find((id) => isStartOf(typed, id)) ?? typed)

  function pick(job: string[]): void {
    const dropsBaseline = picked.some((id) => !job.includes(id) && params.baseline?.startsWith(id))
    void setParams({ job, ...FIRST_PAGES, ...(dropsBaseline && { baseline: null }) }, { history: 'push' })
  }

  function toggle(id: string): void {
    pick(picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id])
  }

  const related = chooseBenchmark(overview.benchmarks, params.benchmark)?.related_job_ids ?? []
  const picker = (
    <JobChoices choices={choices} picked={picked} search={search} onSearch={setSearch} onToggle={toggle} />
  )
  // The Jobs can fill several lines, which must not stay over the page as it scrolls.
  return (
    <div className="*:first:static">
      <PageHeader
        title="Compare"
        actions={
          picked.length > 0 && (
            <>
              {related.length > 0 && (
                <Button
                  variant="quiet"
                  title="To see the trend"
                  onClick={() => pick([...new Set([...picked, ...related])])}
                  className="max-sm:hidden"
                >
                  Add{' '}
                  {related.length === 1 ? 'the other run' : `the latest ${countOf(related.length, 'run')}`} of
                  these Tasks
                </Button>
              )}
              <ComparisonExports overview={overview} />
            </>
          )
        }
        status={picked.length > 0 && <PickedJobs jobs={jobs} onRemove={toggle} picker={picker} />}
      />
      {picked.length === 0 ? (
        <NothingPicked hasJobs={choices.total > 0 || search !== ''}>{picker}</NothingPicked>
      ) : (
        <div className="grid grid-cols-1 gap-3">
          {picked.length > MAX_COMPARED_JOBS && (
            <Notice tone="warning">
              Only the first {MAX_COMPARED_JOBS} of the {picked.length} Jobs picked are compared.
            </Notice>
          )}
          <GoneJobs ids={gone} onRemove={() => pick(picked.filter((id) => !gone.includes(id)))} />
          {overview.jobs.length > 0 && <Comparison overview={overview} version={versionOf(jobs)} />}
        </div>
      )}
    </div>
  )
}
