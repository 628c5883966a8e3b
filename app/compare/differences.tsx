'use client'

import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { DifferencesTable } from '@/components/compare/differences-table'
import { Card } from '@/components/ui/card'
import { Pager } from '@/components/ui/pager'
import { Switch } from '@/components/ui/switch'
import { DIFFERENCES_PER_PAGE } from '@/lib/page-api/paging'
import { read } from '@/lib/page-api/read'
import type { BenchmarkComparison, Comparison, ComparisonQuery } from '@/lib/results/compare/comparison'
import { DIFFERENCE_FILTERS, type DifferenceFilter } from '@/lib/results/compare/differences'
import { latestPairs } from '@/lib/results/compare/headline'
import { candidateKey } from '@/lib/results/compare/pair'
import { labelAgent, labelPair } from '@/lib/results/compare/sentence'
import { sortByFigure } from '@/lib/results/group'
import { countOf, formatCount } from '@/lib/values/format'
import { differenceParams, serializeView, viewParams } from './search-params'
import { sideBySideHref } from './trials/search-params'

const FILTERS: Record<DifferenceFilter, { label: string; ifNone: string }> = {
  different: { label: 'Different', ifNone: 'They have the same score on every shared Task.' },
  regressions: { label: 'Regressions', ifNone: 'No Task scores lower than with the baseline.' },
  improvements: { label: 'Improvements', ifNone: 'No Task scores higher than with the baseline.' },
  inconsistent: { label: 'Inconsistent', ifNone: 'Each Task went the same way in every attempt.' },
  all: { label: 'All', ifNone: 'No Task has a score on both sides yet.' },
}

interface Choice {
  key: string
  candidate: string
  baseline: string | null
  /** How many Tasks differ. */
  count?: number
}

export interface DifferencesProps {
  overview: Comparison & { query: ComparisonQuery }
  version: number
  choices: Choice[]
  first: Choice
}

/**
 * The pairs that share a Task: each Agent's latest first, and among those the one with the most Tasks that differ.
 * With no such pair, the Agents that made several attempts.
 */
export function choicesOf(comparison: Comparison, benchmark: BenchmarkComparison): Choice[] {
  const pairs = benchmark.pairs.filter(({ shared_tasks }) => shared_tasks > 0)
  const latest = sortByFigure(latestPairs(pairs), ({ wins, losses }) => wins + losses, { descending: true })
  if (pairs.length > 0) {
    return [...new Set([...latest, ...pairs.toReversed()])].map((pair) => ({
      key: candidateKey(pair),
      count: pair.wins + pair.losses,
      ...labelPair(comparison, pair),
    }))
  }
  return benchmark.agents
    .filter(
      ({ outcomes, tasks }) => benchmark.shared_tasks > 0 && outcomes.scored + outcomes.agent_failure > tasks,
    )
    .map((agent) => ({ key: agent.key, candidate: labelAgent(agent), baseline: null }))
}

export function PairPicker({ choices, pair }: { choices: Choice[]; pair: string }): ReactNode {
  const [, setParams] = useQueryStates(differenceParams)
  return (
    choices.length > 1 && (
      <select
        aria-label={choices[0]?.baseline === null ? 'Agent' : 'Pair'}
        value={pair}
        onChange={({ target }) => void setParams({ pair: target.value, page: null })}
        className="field field-sizing-content max-w-full"
      >
        {choices.map((choice) => (
          <option key={choice.key} value={choice.key}>
            {choice.candidate}
            {choice.baseline !== null &&
              ` against ${choice.baseline}: ${formatCount(choice.count ?? 0)} different`}
          </option>
        ))}
      </select>
    )
  )
}

export function Differences({
  overview: { jobs, query },
  version,
  choices,
  first,
}: DifferencesProps): ReactNode {
  const [params, setParams] = useQueryStates(differenceParams)
  const [view] = useQueryStates(viewParams)
  const choiceOf = (pair?: string | null): Choice => choices.find(({ key }) => key === pair) ?? first
  const pair = choiceOf(params.pair).key
  const jobIds = jobs.map(({ id }) => id)
  const { data } = useRead(read('differences', { job_ids: jobIds, query, ...params, pair }), { version })
  // The last rows stay up while others are read, and must keep their own headings.
  const { candidate, baseline } = choiceOf(data?.pair ?? pair)
  const filters = DIFFERENCE_FILTERS.filter(
    (id) => id !== 'inconsistent' || id === params.show || data?.counts[id],
  )
  return (
    <Card>
      <div className="flex min-h-12 flex-wrap items-center justify-between gap-2 border-b px-4 py-2">
        {baseline === null ? (
          <p className="text-muted">
            {data &&
              `${formatCount(data.counts.inconsistent)} of ${countOf(data.counts.all, 'Task')} had attempts that disagree.`}
          </p>
        ) : (
          <Switch
            label="Tasks shown"
            value={params.show}
            onChange={(show) => void setParams({ show, page: null })}
            options={filters.map((id) => ({ id, label: FILTERS[id].label, count: data?.counts[id] }))}
          />
        )}
        <PairPicker choices={choices} pair={pair} />
      </div>
      {data && data.total > 0 ? (
        <>
          <DifferencesTable
            differences={data}
            candidate={candidate}
            baseline={baseline}
            hrefOf={(trials) =>
              sideBySideHref(
                trials,
                serializeView({ ...view, job: jobIds, baseline: query.baseline ?? null, pair: data.pair }),
              )
            }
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
