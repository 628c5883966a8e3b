import clsx from 'clsx'
import type { ReactNode } from 'react'
import { AgentName } from '@/components/ui/agent-name'
import { Card } from '@/components/ui/card'
import { Table } from '@/components/ui/table'
import { PartialTag, Tag } from '@/components/ui/tag'
import type { ComparedAgent } from '@/lib/results/compare/compared-agent'
import type { BenchmarkOverview } from '@/lib/results/compare/overview'
import { baselineKey, candidateKey } from '@/lib/results/compare/pair'
import { groupBy } from '@/lib/results/group'
import { countOf, formatInterval, formatMean } from '@/lib/values/format'
import { VerdictBadge } from './verdicts/verdict-badge'

function Standing({ agent, benchmark }: { agent: ComparedAgent; benchmark: BenchmarkOverview }): ReactNode {
  if (agent.trials === 0) return <p className="text-muted">No Trials</p>
  const pair = benchmark.pairs.find((pair) => candidateKey(pair) === agent.key)
  return (
    <div className="not-first:mt-1.5">
      <div className="flex items-center gap-2 whitespace-nowrap tabular-nums">
        {benchmark.shared_tasks > 0 && (
          <>
            <span className="font-semibold">{formatMean(agent.score, agent.score_range)}</span>
            <span className="text-xs text-muted">{formatInterval(agent.interval, agent.score_range)}</span>
          </>
        )}
        {agent.partial && <PartialTag />}
        {pair && <VerdictBadge verdict={pair.verdict} />}
        {benchmark.pairs.some((pair) => baselineKey(pair) === agent.key) && <Tag>baseline</Tag>}
      </div>
      {agent.job_label && <p className="max-w-72 truncate text-xs text-muted">{agent.job_label}</p>}
    </div>
  )
}

interface BenchmarkTableProps {
  benchmarks: readonly BenchmarkOverview[]
  chosen: string
  onChoose: (name: string) => void
}

export function BenchmarkTable({ benchmarks, chosen, onChoose }: BenchmarkTableProps): ReactNode {
  const byName = groupBy(
    benchmarks.flatMap(({ agents }) => agents),
    ({ name }) => name,
  )
  const shade = (name: string): string | false => name === chosen && 'bg-accent-soft/40'
  return (
    <Card
      title="Agents by Benchmark"
      note="Score and 95% interval. Each Benchmark is judged alone: choose one to see it below."
    >
      <Table label="Agents by Benchmark">
        <thead>
          <tr>
            <th scope="col">Agent</th>
            {benchmarks.map(({ name, shared_tasks, caveats }) => (
              <th key={name} scope="col" className={clsx(shade(name))}>
                <button
                  type="button"
                  aria-pressed={name === chosen}
                  title={name}
                  onClick={() => onChoose(name)}
                  className={clsx(
                    'block max-w-72 truncate text-sm',
                    name === chosen ? 'font-semibold text-ink' : 'link',
                  )}
                >
                  {name}
                </button>
                {countOf(shared_tasks, 'shared Task')}
                {caveats.some(({ tone }) => tone === 'warning') && (
                  <span className="text-warn"> · with warnings</span>
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...byName].map(([name, sides]) => (
            <tr key={name}>
              <th scope="row" className="max-w-40 font-medium sm:max-w-72">
                <AgentName agent={{ name, simulated: sides.some(({ simulated }) => simulated) }} />
              </th>
              {benchmarks.map((benchmark) => {
                const own = benchmark.agents.filter((agent) => agent.name === name)
                return (
                  <td key={benchmark.name} className={clsx(shade(benchmark.name))}>
                    {own.map((agent) => (
                      <Standing key={agent.key} agent={agent} benchmark={benchmark} />
                    ))}
                    {own.length === 0 && <span className="text-muted">Not run</span>}
                  </td>
                )
              })}
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  )
}
