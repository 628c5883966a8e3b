import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { JobSummary } from '@/lib/page-api/answers'
import { describeDenominator } from '@/lib/results/denominator'
import { describeOrderChange, rankAgents } from '@/lib/results/ranking'
import type { AgentResult } from '@/lib/results/schemas/result'
import { formatDuration, formatInterval, formatMean } from '@/lib/values/format'
import { AgentName } from '../../ui/agent-name'
import { Card } from '../../ui/card'
import { IntervalBar } from '../../ui/interval-bar'
import { Link } from '../../ui/link'
import { Passes, ResultCells } from '../../ui/result-cells'
import { Table } from '../../ui/table'
import { trialsHref, VIEWS_ID } from '../links'

function AgentRow({ agent }: { agent: AgentResult }): ReactNode {
  const { score, interval, score_range, latency } = agent
  return (
    <tr>
      <th scope="row" className="max-w-80">
        <Link
          href={`${trialsHref(agent.job_id, { agent: agent.name, sort: 'score' })}#${VIEWS_ID}`}
          title="Its Trials, lowest score first"
          className="font-medium hover:text-accent"
        >
          <AgentName agent={agent} />
        </Link>
      </th>
      <td className="figure pr-0 font-semibold">{formatMean(score, score_range)}</td>
      <td className="text-xs text-muted max-sm:w-full sm:min-w-44 sm:pl-1.5">
        of {describeDenominator(agent.outcomes)}
      </td>
      <td className="max-sm:w-full">
        <div className="flex items-center gap-3 text-xs whitespace-nowrap text-muted tabular-nums">
          <IntervalBar result={agent} className="w-28" />
          {formatInterval(interval, score_range)}
        </div>
      </td>
      <td data-label="Passed" className="figure">
        <Passes result={agent} />
      </td>
      <ResultCells result={agent} />
      <td data-label="Latency p50" className="figure">
        {formatDuration(latency?.p50_ms ?? null)}
        {latency?.is_total && <div className="text-xs text-muted">with setup and scoring</div>}
      </td>
    </tr>
  )
}

export function Leaderboard({ job }: { job: JobSummary }): ReactNode {
  const orderChange = describeOrderChange(job.totals.agents)
  return (
    <Card>
      <Table label="Leaderboard" className="folding">
        <thead>
          <tr>
            <th>Agent</th>
            <th className="figure w-0 pr-0" title="The mean of each Task's attempts, averaged over the Tasks">
              Score
            </th>
            <th>
              <span className="sr-only">What the score rests on</span>
            </th>
            <th>95% interval</th>
            <th className="figure" title="Of the Trials that passed or failed">
              Passed
            </th>
            <th className="figure" title="Tasks with at least one counted attempt">
              Tasks
            </th>
            <th className="figure">Cost per Trial</th>
            <th className="figure">Tokens per Trial</th>
            <th className="figure">Latency p50</th>
          </tr>
        </thead>
        <tbody>
          {rankAgents(job.totals.agents).map((agent) => (
            <AgentRow key={agent.name} agent={agent} />
          ))}
        </tbody>
      </Table>
      {orderChange && (
        <p role="note" className="flex gap-2 rounded-b-lg border-t bg-warn-soft px-4 py-2">
          <TriangleAlert className="mt-0.5 size-4 shrink-0 text-warn" />
          {orderChange}
        </p>
      )}
    </Card>
  )
}
