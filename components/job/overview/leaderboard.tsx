'use client'

import clsx from 'clsx'
import { TriangleAlert } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { JobOverview, JobSummary } from '@/lib/page-api/answers'
import type { Resource } from '@/lib/results/compare/frontier'
import { describeDenominator } from '@/lib/results/denominator'
import { describeOrderChange, rankAgents } from '@/lib/results/ranking'
import type { AgentResult } from '@/lib/results/schemas/result'
import type { TagScore } from '@/lib/results/tag-scores'
import { countOf, formatCount, formatDuration, formatInterval, formatMean } from '@/lib/values/format'
import { AgentLabel } from '../../charts/chart-agent'
import { resourceAxis } from '../../charts/data/axes'
import type { Axis } from '../../charts/data/marks'
import { type SeriesLook, withSeriesColors } from '../../charts/series-colors'
import { Cost, CostGap, Tokens } from '../../ui/amount'
import { Link } from '../../ui/link'
import { Passes } from '../../ui/result-cells'
import { Table } from '../../ui/table'
import { CarriedTag } from '../carried-tag'
import { trialsHref, VIEWS_ID } from '../links'
import { OnAxis, ScoreBar } from './bars'
import { TagHeading, TagScoreCell } from './tag-scores'

/** With more Agents than this, the rest wait behind a button, and the rows below stay on the first screen. */
const SHOWN_AGENTS = 8
const PICTURED = 'flex items-center gap-2 whitespace-nowrap tabular-nums'

interface LeaderboardProps {
  job: JobSummary
  tags: JobOverview['tags']
  /** Undefined until they have been read. */
  tagScores: TagScore[] | undefined
  /** The list of a tag's Tasks. */
  tagHref: (tag: string) => string
}

/** Null where no Agent has the figure, or where one Agent's bar would have nothing to be held against. */
type Axes = Record<Resource, Axis | null>

function axesOf(agents: readonly AgentResult[]): Axes {
  const axisOf = (resource: Resource, figures: number[], ends?: number[]): Axis | null =>
    figures.length > 0 && agents.length > 1 ? resourceAxis(resource, figures, ends) : null
  const latencies = agents.flatMap(({ latency }) => latency ?? [])
  return {
    cost: axisOf(
      'cost',
      agents.flatMap((agent) => agent.cost_per_trial.value ?? []),
    ),
    tokens: axisOf(
      'tokens',
      agents.flatMap((agent) => agent.tokens_per_trial.value ?? []),
    ),
    latency: axisOf(
      'latency',
      latencies.map(({ p50_ms }) => p50_ms),
      latencies.map(({ p95_ms }) => p95_ms),
    ),
  }
}

function Counted({ agent, plan }: Pick<AgentCellsProps, 'agent' | 'plan'>): ReactNode {
  const { outcomes, trials, tasks, carried } = agent
  const counted = outcomes.scored + outcomes.agent_failure
  const whole = `${describeDenominator(outcomes)}, on ${countOf(tasks, 'Task')}`
  return (
    <td data-label="Trials scored" className="figure" title={whole}>
      {carried && <CarriedTag plan={plan} count={carried === trials ? undefined : carried} />}{' '}
      <span aria-hidden>
        {formatCount(outcomes.scored)}
        <span className="text-xs text-warn">
          {outcomes.agent_failure > 0 && `, ${formatCount(outcomes.agent_failure)} as 0`}
          {counted < trials && `, ${formatCount(trials - counted)} left out`}
        </span>
      </span>
      <span className="sr-only">{whole}</span>
    </td>
  )
}

interface MeasureProps {
  label: string
  axis: Axis | null
  value: number | null
  tail?: number
  color: string
  title?: string
  children: ReactNode
}

/** A figure and, where it has an axis, a second cell with its bar. */
function Measure({ label, axis, title, children, ...bar }: MeasureProps): ReactNode {
  return (
    <>
      <td data-label={label} title={title} className={clsx('figure', axis ? 'pr-0!' : 'sm:last:pr-4!')}>
        {children}
      </td>
      {axis && (
        <td title={title} className="pl-2! max-sm:hidden">
          <OnAxis {...bar} axis={axis} />
        </td>
      )}
    </>
  )
}

interface AgentCellsProps {
  agent: AgentResult & SeriesLook
  axes: Axes
  withTokens: boolean
  plan: JobSummary['plan']
}

function AgentCells({ agent, axes, withTokens, plan }: AgentCellsProps): ReactNode {
  const { score, interval, score_range, latency, color } = agent
  return (
    <>
      <th scope="row" className="sticky-name max-w-72">
        <Link
          href={`${trialsHref(agent.job_id, { agent: agent.name, sort: 'score' })}#${VIEWS_ID}`}
          title="Its Trials, lowest score first"
          className="hover:text-accent"
        >
          <AgentLabel agent={agent} />
        </Link>
      </th>
      <td className="figure pr-0! font-semibold">{formatMean(score, score_range)}</td>
      <td className="max-sm:w-full">
        <div className={PICTURED}>
          <ScoreBar result={agent} color={color} />
          <span className="w-25 text-xs text-muted">{formatInterval(interval, score_range)}</span>
        </div>
      </td>
      <td data-label="Passed" className="figure">
        <Passes result={agent} />
      </td>
      <Counted agent={agent} plan={plan} />
      <Measure label="Cost per Trial" axis={axes.cost} value={agent.cost_per_trial.value} color={color}>
        <Cost amount={agent.cost_per_trial} />
        <CostGap gap={agent.cost_gap} />
      </Measure>
      {withTokens && (
        <Measure
          label="Tokens per Trial"
          axis={axes.tokens}
          value={agent.tokens_per_trial.value}
          color={color}
        >
          <Tokens amount={agent.tokens_per_trial} />
        </Measure>
      )}
      <Measure
        label="Median latency"
        axis={axes.latency}
        value={latency?.p50_ms ?? null}
        tail={latency?.p95_ms}
        color={color}
        title={latency ? `95% took up to ${formatDuration(latency.p95_ms)}` : undefined}
      >
        {formatDuration(latency?.p50_ms ?? null)}
        {latency?.is_total && <span className="text-xs text-muted"> with setup and scoring</span>}
      </Measure>
    </>
  )
}

function Headings({ axes, withTokens }: Pick<AgentCellsProps, 'axes' | 'withTokens'>): ReactNode {
  const pictured = (label: string, axis: Axis | null, title?: string): ReactNode => (
    <th
      scope="col"
      colSpan={axis ? 2 : 1}
      title={title}
      className={axis ? 'text-center' : 'figure last:pr-4!'}
    >
      {axis?.logarithmic && <p className="text-[10px]/3 font-normal">log scale</p>}
      {label}
    </th>
  )
  return (
    <>
      <th className="sticky-name">Agent</th>
      <th className="figure w-0 pr-0!" title="The mean of each Task's attempts, averaged over the Tasks">
        Score
      </th>
      <th className="w-1/5">95% interval</th>
      <th className="figure" title="Of the Trials that passed or failed">
        Passed
      </th>
      <th className="figure">Trials scored</th>
      {pictured('Cost per Trial', axes.cost, 'The mean')}
      {withTokens && pictured('Tokens per Trial', axes.tokens, 'The mean')}
      {pictured(
        'Median latency',
        axes.latency,
        axes.latency ? 'The pale part ends at the 95th percentile' : undefined,
      )}
    </>
  )
}

export function Leaderboard({
  job: { totals, plan },
  tags,
  tagScores,
  tagHref,
}: LeaderboardProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false)
  const [showsTags, setShowsTags] = useState(false)
  // Colours are given before ranking, so that an Agent keeps its own when it overtakes another.
  const agents = rankAgents(withSeriesColors(totals.agents))
  const isLong = agents.length > SHOWN_AGENTS
  const axes = axesOf(agents)
  const isKnown = (figure: 'cost_per_trial' | 'tokens_per_trial'): boolean =>
    agents.some((agent) => agent[figure].value !== null)
  const withTokens = isKnown('tokens_per_trial') && (!isKnown('cost_per_trial') || tags.items.length === 0)
  const orderChange = describeOrderChange(totals.agents)
  return (
    <>
      <Table
        label="Leaderboard"
        className="folding sm:[&_:is(td,th)]:py-1 sm:[&_td]:px-2 sm:[&_thead_th]:py-1.5 sm:[&_thead_th+th]:px-2"
      >
        <thead>
          <tr className="align-bottom">
            <Headings axes={axes} withTokens={withTokens} />
            {tags.items.map((tag, index) => (
              <TagHeading isFirst={index === 0} key={tag.value} tag={tag} href={tagHref(tag.value)} />
            ))}
          </tr>
        </thead>
        <tbody data-tags={showsTags || undefined}>
          {(isLong && !showsAll ? agents.slice(0, SHOWN_AGENTS - 2) : agents).map((agent) => (
            <tr key={agent.name} className="hover:bg-transparent">
              <AgentCells plan={plan} agent={agent} axes={axes} withTokens={withTokens} />
              {tags.items.map((tag) => (
                <TagScoreCell key={tag.value} agent={agent} tag={tag} scores={tagScores} />
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
      {tags.items.length > 0 && (
        <button
          type="button"
          aria-expanded={showsTags}
          onClick={() => setShowsTags(!showsTags)}
          className="w-full border-t px-4 py-1.5 text-left text-xs/5 text-accent sm:hidden"
        >
          {showsTags ? 'Hide' : 'Show'} the score by tag
        </button>
      )}
      {(isLong || !tags.is_all) && (
        <p className="flex justify-between gap-4 border-t px-4 py-1 text-xs/5 text-muted">
          {isLong && (
            <button
              type="button"
              aria-expanded={showsAll}
              onClick={() => setShowsAll(!showsAll)}
              className="link"
            >
              {showsAll ? 'Show only the highest' : `Show all ${countOf(agents.length, 'Agent')}`}
            </button>
          )}
          {!tags.is_all && `Scores are for the ${tags.items.length} commonest tags. Compare gives any tag’s.`}
        </p>
      )}
      {orderChange && (
        <p role="note" className="flex gap-2 border-t bg-warn-soft px-4 py-1.5">
          <TriangleAlert className="mt-0.5 size-4 shrink-0 text-warn" />
          {orderChange}
        </p>
      )}
    </>
  )
}
