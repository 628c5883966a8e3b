import type { ReactNode } from 'react'
import type { ListedEval } from '@/lib/page-api/answers'
import type { EvalRun } from '@/lib/results/eval-runs'
import { sortByFigure } from '@/lib/results/group'
import { countOf, formatCount, formatDuration, formatMean } from '@/lib/values/format'
import { formatGitState } from '@/lib/viewing/labels'
import { HistoryCards } from '../charts/cards/history-cards'
import { AgentLabel } from '../charts/chart-agent'
import type { Run } from '../charts/data/history'
import type { Fact } from '../charts/data/marks'
import { hasOnlyTokens } from '../charts/data/spend'
import { ChartRow } from '../charts/frame/chart-card'
import { withSeriesColors } from '../charts/series-colors'
import { Cost } from '../ui/amount'
import { ButtonLink } from '../ui/button'
import { Card } from '../ui/card'
import { IntervalBar } from '../ui/interval-bar'
import { Link } from '../ui/link'
import { Table } from '../ui/table'
import { Time } from '../ui/time'

const MAX_ROWS = 6

function chartRunsOf(runs: readonly EvalRun[]): Run[] {
  const everyAgent = runs.flatMap(({ agents }) => agents)
  return runs.map(({ id, name, created_at, partial, part, tasks, tasks_changed, git, tags, agents }) => ({
    created_at,
    tasks_changed,
    part: part ?? undefined,
    facts: [
      ['Tasks', formatCount(tasks) + (tasks_changed ? ', changed' : '')],
      ...(git ? [['Commit', formatGitState(git)] satisfies Fact] : []),
      ...(tags.length > 0 ? [['Tags', tags.join(', ')] satisfies Fact] : []),
    ],
    agents: withSeriesColors(agents, everyAgent).map((agent) => ({
      ...agent,
      key: `${id}/${agent.name}`,
      href: `/jobs/${id}`,
      job_label: runs.some((other) => other.name !== name) ? name : null,
      partial,
    })),
  }))
}

/** Where no Agent ran twice, there is no trend yet. */
function Standings({ name, runs }: { name: string; runs: readonly Run[] }): ReactNode {
  const agents = runs.flatMap((run) => run.agents)
  const ranked = sortByFigure(agents, ({ score, partial }) => (partial ? null : score), { descending: true })
  const hasChanged = runs.some(({ tasks_changed }) => tasks_changed)
  const notes = [
    hasChanged && 'These Jobs ran different Tasks, so their scores are not ranked.',
    agents.length > MAX_ROWS && `And ${countOf(agents.length - MAX_ROWS, 'more Agent')}.`,
  ]
  return (
    <Card>
      <Table label={`${name}: Agents`} className="folding sm:table-fixed">
        <thead>
          <tr>
            <th scope="col" className="w-1/3">
              Agent
            </th>
            <th scope="col" className="w-1/3">
              Score and 95% interval
            </th>
            <th scope="col" className="figure">
              Cost per Trial
            </th>
            <th scope="col" className="figure">
              Median latency
            </th>
          </tr>
        </thead>
        <tbody>
          {(hasChanged ? agents.toReversed() : ranked).slice(0, MAX_ROWS).map((agent) => (
            <tr key={agent.key} className="sm:*:py-1.5">
              <th scope="row">
                <Link href={agent.href} className="hover:text-accent">
                  <AgentLabel agent={agent} />
                </Link>
                {agent.shortfall && agent.shortfall !== 'partial' && (
                  <p className="pl-4 text-xs text-muted">{agent.shortfall}</p>
                )}
              </th>
              <td>
                <span className="flex items-center gap-x-2.5 whitespace-nowrap tabular-nums max-sm:flex-wrap">
                  <span className="w-13 font-semibold">{formatMean(agent.score, agent.score_range)}</span>
                  <IntervalBar result={agent} className="w-40 max-lg:hidden" />
                </span>
              </td>
              <td data-label="Cost per Trial" className="figure">
                <Cost amount={agent.cost_per_trial} />
              </td>
              <td data-label="Median latency" className="figure">
                {formatDuration(agent.latency?.p50_ms ?? null)}
                {agent.latency?.is_total && ' total'}
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      <p className="border-t px-4 py-1.5 text-xs text-muted empty:hidden">
        {notes.filter(Boolean).join(' ') || null}
      </p>
    </Card>
  )
}

function CompareLink({ runs, children }: { runs: readonly EvalRun[]; children: ReactNode }): ReactNode {
  return (
    <ButtonLink href={`/compare?${new URLSearchParams(runs.map(({ id }) => ['job', id]))}`} className="h-7!">
      {children}
    </ButtonLink>
  )
}

/** One eval, with its score, cost and latency over time. */
export function EvalGroup({
  group: { name, jobs, runs },
  jobsHref,
}: {
  group: ListedEval
  jobsHref: string
}): ReactNode {
  const charted = chartRunsOf(runs)
  const agents = charted.flatMap((run) => run.agents)
  const names = new Set(agents.map((agent) => agent.name))
  // A new model on each day is a trend too, where a few rivals on one day are not.
  const days = new Set(runs.map(({ created_at }) => new Date(created_at).toISOString().slice(0, 10)))
  const hasTrend = names.size < agents.length || days.size > 2
  const whole = runs.filter(({ part }) => !part)
  const last = runs.at(-1)
  return (
    <section aria-label={name} className="space-y-2">
      <header className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
        <h2 className="min-w-0 truncate text-[15px] font-semibold">{name}</h2>
        <p className="mr-auto text-muted">
          <Link href={jobsHref} className="link">
            {countOf(jobs, 'Job')}
          </Link>
          {jobs > runs.length && `, the latest ${runs.length} shown`}
          {last && (
            <>
              {' · '}
              {jobs > 1 && 'latest '}
              <Time at={last.created_at} />
            </>
          )}
        </p>
        <div className="flex gap-2 empty:hidden">
          {hasTrend && whole.length > 2 && (
            <CompareLink runs={whole.slice(-2)}>Compare the last two</CompareLink>
          )}
          {whole.length > 0 && (
            <CompareLink runs={whole}>
              {whole.length > 1 ? `Compare ${countOf(whole.length, 'Job')}` : 'Compare'}
            </CompareLink>
          )}
        </div>
      </header>
      {hasTrend ? (
        <ChartRow>
          <HistoryCards runs={charted} unit={hasOnlyTokens(agents) ? 'tokens' : 'cost'} subject={name} />
        </ChartRow>
      ) : (
        <Standings name={name} runs={charted} />
      )}
    </section>
  )
}
