import type { ReactNode } from 'react'
import { labelAgent } from '@/lib/results/compare/sentence'
import type { ChartSource } from '../data/chart-source'
import { outcomeRows, stopReasonRows } from '../data/endings'
import type { RowsData } from '../data/marks'
import { largestK, PASS_NAMES, passCurves, type PassRate } from '../data/passes'
import { ChartCard } from '../frame/chart-card'
import { AgentLegend } from '../frame/legends'
import { PointsChart } from '../frame/points-chart'
import { RowsChart } from '../frame/rows-chart'

const PASS_NOTES: Record<PassRate, string> = {
  pass_at_k: 'The chance that at least one of k attempts passes',
  pass_hat_k: 'The chance that all of k attempts pass',
}

function PassCard({ source, rate }: { source: ChartSource; rate: PassRate }): ReactNode {
  const data = passCurves(source, rate)
  const title = `${PASS_NAMES[rate]}k`
  const undecided = source.agents.filter((agent) => agent[rate].length === 0)
  const understated = source.agents.filter(
    (agent) => agent.verdicts.measured && agent[rate].some((chance) => chance < 1),
  )
  return (
    <ChartCard
      id={rate}
      title={title}
      note={PASS_NOTES[rate]}
      entries={data.entries}
      caveats={[
        'Each k is over the Tasks with at least k attempts that passed or failed.',
        understated.length > 0 &&
          `Likely too low for ${understated.map(labelAgent).join(', ')}: under a Verifier with no minimum, a Trial counts only if it fails.`,
        undecided.length > 0 &&
          `Not drawn, having no such attempts: ${undecided.map(labelAgent).join(', ')}.`,
      ]}
    >
      <PointsChart label={`${title} of each Agent`} data={data} />
      <AgentLegend agents={source.agents.filter((agent) => !undecided.includes(agent))} />
    </ChartCard>
  )
}

/** With one attempt at each Task there is only k = 1, which is the pass rate. */
function hasPassCurves(source: ChartSource): boolean {
  return largestK(source) > 1
}

/** Trials that all ended alike are nothing to draw. */
function isMixed({ legend = [] }: RowsData): boolean {
  return legend.length > 1
}

export function hasReliabilityCards(source: ChartSource): boolean {
  return hasPassCurves(source) || isMixed(outcomeRows(source)) || isMixed(stopReasonRows(source))
}

export function ReliabilityCards({ source }: { source: ChartSource }): ReactNode {
  const [outcomes, stops] = [outcomeRows(source), stopReasonRows(source)]
  return (
    <div className="grid grid-cols-1 gap-3 lg:grid-cols-2 *:odd:last:col-span-full">
      {hasPassCurves(source) && (
        <>
          <PassCard source={source} rate="pass_at_k" />
          <PassCard source={source} rate="pass_hat_k" />
        </>
      )}
      {isMixed(outcomes) && (
        <ChartCard
          id="outcomes"
          title="Outcomes"
          note="Share of Trials. Only scored ones and Agent failures enter the score"
          entries={outcomes.rows}
        >
          <RowsChart label="Outcomes of each Agent’s Trials" data={outcomes} />
        </ChartCard>
      )}
      {isMixed(stops) && (
        <ChartCard
          id="stops"
          title="Stop reasons"
          note="Share of Trials, by why the episode ended"
          entries={stops.rows}
        >
          <RowsChart label="Stop reasons of each Agent’s Trials" data={stops} />
        </ChartCard>
      )}
    </div>
  )
}
