'use client'

import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { DifferencesTable } from '@/components/compare/differences-table'
import { Card } from '@/components/ui/card'
import { Pager } from '@/components/ui/pager'
import { Tabs } from '@/components/ui/tabs'
import { DIFFERENCES_PER_PAGE } from '@/lib/page-api/paging'
import { read } from '@/lib/page-api/read'
import type { BenchmarkComparison, Comparison, ComparisonQuery } from '@/lib/results/compare/comparison'
import { DIFFERENCE_FILTERS, type DifferenceFilter } from '@/lib/results/compare/differences'
import { labelAgent, labelPair } from '@/lib/results/compare/sentence'
import { sideKey } from '@/lib/results/compare/side'
import { countOf, formatCount } from '@/lib/values/format'
import { differenceParams, serializeView, viewParams } from './search-params'
import { sideBySideHref } from './trials/search-params'

const FILTERS: Record<DifferenceFilter, { label: string; ifNone: string }> = {
  all: { label: 'All', ifNone: 'No Task has a score on both sides yet.' },
  regressions: { label: 'Regressions', ifNone: 'No Task scores lower than with the baseline.' },
  improvements: { label: 'Improvements', ifNone: 'No Task scores higher than with the baseline.' },
  inconsistent: { label: 'Inconsistent', ifNone: 'No Task has attempts that disagree.' },
}

interface DifferencesProps {
  comparison: Comparison
  benchmark: BenchmarkComparison
  query: ComparisonQuery
  version: number
}

interface Choice {
  key: string
  candidate: string
  baseline: string | null
}

/** The pairs that share a Task or, with none, the Agents that made several attempts. */
function choicesOf({ comparison, benchmark }: DifferencesProps): Choice[] {
  const pairs = benchmark.pairs
    .filter(({ shared_tasks }) => shared_tasks > 0)
    .map((pair) => ({ key: sideKey(pair.candidate_job_id, pair.candidate), ...labelPair(comparison, pair) }))
  if (pairs.length > 0) return pairs
  return benchmark.agents
    .filter(({ outcomes, tasks }) => outcomes.scored + outcomes.agent_failure > tasks)
    .map((agent) => ({ key: agent.key, candidate: labelAgent(agent), baseline: null }))
}

function DifferencesCard({
  choices,
  first,
  ...props
}: DifferencesProps & { choices: Choice[]; first: Choice }): ReactNode {
  const [params, setParams] = useQueryStates(differenceParams)
  const [view] = useQueryStates(viewParams)
  const choiceOf = (pair?: string | null): Choice => choices.find(({ key }) => key === pair) ?? first
  const pair = choiceOf(params.pair).key
  const jobIds = props.comparison.jobs.map(({ id }) => id)
  const { data } = useRead(read('differences', { job_ids: jobIds, query: props.query, ...params, pair }), {
    version: props.version,
  })
  // The last rows stay up while others are read, and must keep their own headings.
  const { candidate, baseline } = choiceOf(data?.pair ?? pair)
  const alone =
    data &&
    `${formatCount(data.counts.inconsistent)} of ${countOf(data.counts.all, 'Task')} had attempts that disagree.`
  return (
    <Card
      title={baseline === null ? 'Inconsistent attempts' : 'Where they differ'}
      note={baseline === null ? alone : 'Shared Tasks, the largest difference from the baseline first.'}
      actions={
        choices.length > 1 && (
          <select
            aria-label={baseline === null ? 'Agent' : 'Pair'}
            value={pair}
            onChange={({ target }) => void setParams({ pair: target.value, page: null })}
            className="field max-w-full"
          >
            {choices.map((choice) => (
              <option key={choice.key} value={choice.key}>
                {choice.candidate}
                {choice.baseline !== null && ` against ${choice.baseline}`}
              </option>
            ))}
          </select>
        )
      }
    >
      {baseline !== null && (
        <Tabs
          label="Tasks shown"
          current={params.show}
          onSelect={(show) => void setParams({ show, page: null })}
          tabs={DIFFERENCE_FILTERS.map((id) => ({
            id,
            label: FILTERS[id].label,
            count: data?.counts[id],
          }))}
        />
      )}
      {data && data.total > 0 ? (
        <>
          <DifferencesTable
            differences={data}
            candidate={candidate}
            baseline={baseline}
            hrefOf={(trials) => sideBySideHref(trials, serializeView(view))}
          />
          <Pager
            page={params.page}
            pageSize={DIFFERENCES_PER_PAGE}
            total={data.total}
            rows={data.items.length}
            onPage={(page) => void setParams({ page })}
          />
        </>
      ) : (
        <p className="px-4 py-8 text-center text-muted">
          {data ? FILTERS[data.show].ifNone : 'Reading the Tasks…'}
        </p>
      )}
    </Card>
  )
}

export function Differences(props: DifferencesProps): ReactNode {
  const choices = choicesOf(props)
  if (!choices[0]) return null
  return (
    <div id="differences" className="min-w-0 scroll-mt-28">
      <DifferencesCard {...props} choices={choices} first={choices[0]} />
    </div>
  )
}
