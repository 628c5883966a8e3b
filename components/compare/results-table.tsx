import Link from 'next/link'
import type { ReactNode } from 'react'
import { agentKey, AgentLabel, type ChartAgent } from '@/components/charts/chart-agent'
import { trialsHref } from '@/components/job/links'
import { ResultCells } from '@/components/ui/result-cells'
import { Table } from '@/components/ui/table'
import { formatDuration, formatInterval, formatMean } from '@/lib/domain/format'
import { describeDenominator } from '@/lib/results/denominator'

const FIGURES = [
  'Score',
  '95% interval',
  'Tasks',
  'Cost per Trial',
  'Tokens per Trial',
  'Latency p50',
  'Latency p95',
]

function ResultRow({ agent }: { agent: ChartAgent }): ReactNode {
  return (
    <tr>
      <th scope="row" className="max-w-52 sm:max-w-88">
        <Link href={trialsHref(agent.job_id, { agent: agent.name })} className="hover:text-accent">
          <AgentLabel agent={agent} />
        </Link>
        {agent.job_label && <p className="truncate pl-4 text-xs text-muted">{agent.job_label}</p>}
      </th>
      <td className="figure font-semibold">{formatMean(agent.score, agent.score_range)}</td>
      <td className="figure">{formatInterval(agent.interval, agent.score_range)}</td>
      <ResultCells result={agent} />
      <td className="figure">{formatDuration(agent.latency?.p50_ms ?? null)}</td>
      <td className="figure">{formatDuration(agent.latency?.p95_ms ?? null)}</td>
      <td className="min-w-40 text-xs text-muted">{describeDenominator(agent.outcomes)}</td>
    </tr>
  )
}

export function ResultsTable({ agents }: { agents: readonly ChartAgent[] }): ReactNode {
  return (
    <Table label="Results by Agent">
      <thead>
        <tr>
          <th scope="col">Agent</th>
          {FIGURES.map((heading) => (
            <th key={heading} scope="col" className="figure">
              {heading}
            </th>
          ))}
          <th scope="col">Trials in the score</th>
        </tr>
      </thead>
      <tbody>
        {agents.map((agent) => (
          <ResultRow key={agentKey(agent)} agent={agent} />
        ))}
      </tbody>
    </Table>
  )
}
