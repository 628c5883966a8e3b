import type { ReactNode } from 'react'
import { labelAgent } from '@/lib/results/compare/sentence'
import type { ChartSource } from '../data/chart-source'
import { outcomeRows, stopReasonRows } from '../data/endings'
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
          `Not drawn, for want of such attempts: ${undecided.map(labelAgent).join(', ')}.`,
      ]}
    >
      <PointsChart label={`${title} of each Agent`} data={data} />
      <AgentLegend agents={source.agents.filter((agent) => !undecided.includes(agent))} />
    </ChartCard>
  )
}

const NO_CURVE = [
  'There is no pass rate. A Trial can pass only if each of its Verifiers is an assertion, a true-or-false check or has a minimum.',
  'No Task has two attempts that passed or failed, so there is only k\u00a0=\u00a01, which the table gives. Run with --attempts 3 to see how steady an Agent is.',
]

export function PassCards({ source }: { source: ChartSource }): ReactNode {
  const absence = NO_CURVE[largestK(source)]
  if (!absence) {
    return (
      <>
        <PassCard source={source} rate="pass_at_k" />
        <PassCard source={source} rate="pass_hat_k" />
      </>
    )
  }
  return (
    <ChartCard
      id="pass_at_k"
      title="pass@k and pass^k"
      note="The chance that one, or all, of k attempts pass"
      entries={passCurves(source, 'pass_at_k').entries}
      absence={absence}
    />
  )
}

export function EndingCards({ source }: { source: ChartSource }): ReactNode {
  const [outcomes, stops] = [outcomeRows(source), stopReasonRows(source)]
  return (
    <>
      <ChartCard
        id="outcomes"
        title="Outcomes"
        note="Share of Trials. Only scored ones and Agent failures enter the score"
        entries={outcomes.rows}
      >
        <RowsChart label="Outcomes of each Agent’s Trials" data={outcomes} />
      </ChartCard>
      <ChartCard
        id="stops"
        title="Stop reasons"
        note="Share of Trials, by why the episode ended"
        entries={stops.rows}
      >
        <RowsChart label="Stop reasons of each Agent’s Trials" data={stops} />
      </ChartCard>
    </>
  )
}
