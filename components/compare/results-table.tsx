import clsx from 'clsx'
import type { ReactNode } from 'react'
import { AgentLabel, type ChartAgent } from '@/components/charts/chart-agent'
import { type ChartSource, trialsOf } from '@/components/charts/data/chart-source'
import { Card } from '@/components/ui/card'
import { Link } from '@/components/ui/link'
import { Passes, ResultCells } from '@/components/ui/result-cells'
import { Table } from '@/components/ui/table'
import type { ComparisonQuery } from '@/lib/results/compare/comparison'
import { describeDenominator } from '@/lib/results/denominator'
import { isUnranked, rankAgents } from '@/lib/results/ranking'
import { formatDuration, formatInterval, formatMean } from '@/lib/values/format'

const FIGURES = ['Tasks', 'Cost per Trial', 'Tokens per Trial', 'Latency p50', 'Latency p95']

interface ResultRowProps {
  agent: ChartAgent
  query: ComparisonQuery
  hasErrors: boolean
}

function ResultRow({ agent, query, hasErrors }: ResultRowProps): ReactNode {
  const scope = agent.latency?.is_total ? ' total' : ''
  return (
    <tr>
      <th scope="row" className="sm:max-w-72">
        <Link href={trialsOf(agent, query)} className="hover:text-accent">
          <AgentLabel agent={agent} />
        </Link>
        {agent.job_label && <p className="truncate pl-4 text-xs text-muted">{agent.job_label}</p>}
      </th>
      <td className="figure font-semibold">
        {formatMean(agent.score, agent.score_range)}
        {isUnranked(agent) && <div className="text-xs font-normal text-muted">not ranked</div>}
      </td>
      <td data-label="95% interval" className="figure">
        {formatInterval(agent.interval, agent.score_range)}
      </td>
      <td data-label="Passed" className="figure">
        <Passes result={agent} />
      </td>
      {hasErrors && (
        <td
          data-label="Errors as 0"
          className={clsx(
            'figure',
            agent.score_errors_as_zero === agent.score ? 'text-muted' : 'font-medium',
          )}
        >
          {formatMean(agent.score_errors_as_zero, agent.score_range)}
        </td>
      )}
      <ResultCells result={agent} />
      <td data-label="Latency p50" className="figure">
        {formatDuration(agent.latency?.p50_ms ?? null) + scope}
      </td>
      <td data-label="Latency p95" className="figure">
        {formatDuration(agent.latency?.p95_ms ?? null) + scope}
      </td>
      <td className="min-w-32 text-xs text-muted max-sm:w-full">{describeDenominator(agent.outcomes)}</td>
    </tr>
  )
}

export function ResultsTable({ source: { agents, query } }: { source: ChartSource }): ReactNode {
  const hasErrors = agents.some(({ outcomes }) => outcomes.infrastructure_error > 0)
  const headings = ['Score', '95% interval', 'Passed', ...(hasErrors ? ['Errors as 0'] : []), ...FIGURES]
  const hasEstimates = agents.some(({ cost_per_trial }) => cost_per_trial.estimated)
  const notes = [
    "Cost, tokens and latency are the Agent's own, without Verifiers, the Environment or failed executions.",
    agents.some(({ latency }) => latency?.is_total) && 'A time marked “total” includes setup and scoring.',
    hasErrors && '“Errors as 0” is the score if every infrastructure error counted as 0.',
    hasEstimates && 'A cost marked “est.” comes from a price list.',
  ]
  return (
    <Card title="Results" note={notes.filter(Boolean).join(' ')}>
      <Table label="Results by Agent" className="folding">
        <thead>
          <tr>
            <th scope="col">Agent</th>
            {headings.map((heading) => (
              <th key={heading} scope="col" className="figure">
                {heading}
              </th>
            ))}
            <th scope="col">Trials in the score</th>
          </tr>
        </thead>
        <tbody>
          {rankAgents(agents).map((agent) => (
            <ResultRow key={agent.key} agent={agent} query={query} hasErrors={hasErrors} />
          ))}
        </tbody>
      </Table>
    </Card>
  )
}
