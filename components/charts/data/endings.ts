import type { Outcome } from '@/lib/domain/scoring/assessment'
import { STOP_REASONS, type StopReason } from '@/lib/domain/trial/execution'
import type { TrialQuery } from '@/lib/domain/trial/filter'
import { countOf, formatCount, UNIT_RANGE } from '@/lib/values/format'
import { OUTCOME_LABELS, STOP_REASON_LABELS } from '@/lib/viewing/labels'
import type { ChartAgent } from '../chart-agent'
import { wholeScoreAxis } from './axes'
import { type ChartSource, trialsOf } from './chart-source'
import type { Fact, LegendItem, Paint, Row, RowsData } from './marks'
import { stack } from './stack'

const PLAIN = 'var(--color-muted)'
const INK = 'var(--color-ink)'
const WARN = 'var(--color-warn)'
const BAD = 'var(--color-bad)'

/** In the order drawn: what enters the score comes first. */
const OUTCOME_PAINTS: [Outcome, Paint][] = [
  ['scored', { color: PLAIN, opacity: 0.55 }],
  ['agent_failure', { color: BAD }],
  ['infrastructure_error', { color: WARN, hatched: true }],
  ['unscored', { color: PLAIN, hatched: true }],
  ['cancelled', { color: INK }],
  ['pending', { color: PLAIN, opacity: 0.35, hatched: true }],
]

const STOP_PAINTS: Record<StopReason, Paint> = {
  environment_terminated: { color: PLAIN, opacity: 0.55 },
  environment_truncated: { color: WARN, opacity: 0.5, hatched: true },
  agent_finished: { color: PLAIN },
  agent_response: { color: PLAIN, opacity: 0.28 },
  max_turns: { color: WARN },
  max_seconds: { color: WARN, opacity: 0.5 },
  max_cost: { color: WARN, hatched: true },
  max_context: { color: INK },
  max_output_tokens: { color: INK, hatched: true },
  refusal: { color: BAD, opacity: 0.45 },
  malformed_tool_call: { color: BAD, opacity: 0.45, hatched: true },
  harness_timeout: { color: BAD, hatched: true },
  error: { color: BAD },
}

interface Ending extends LegendItem {
  count: (agent: ChartAgent) => number
  /** Null where the Job page has no filter that gives these Trials. */
  filter: TrialQuery | null
}

function endingRows({ agents, query, leavesTasksOut }: ChartSource, endings: readonly Ending[]): RowsData {
  const seen = endings.filter(({ count }) => agents.some((agent) => count(agent) > 0))
  const rows = agents.map((agent): Row => {
    const parts = seen.map(({ label, paint, count, filter }) => ({
      label,
      paint,
      trials: count(agent),
      href: filter && !leavesTasksOut && count(agent) > 0 ? trialsOf(agent, query, filter) : undefined,
    }))
    const [commonest] = parts.toSorted((a, b) => b.trials - a.trials)
    return {
      agent,
      href: trialsOf(agent, query),
      value: `${formatCount(commonest?.trials ?? 0)} of ${countOf(agent.trials, 'Trial')}`,
      detail: commonest?.label ?? '',
      spans: stack(parts.map(({ paint, trials, href }) => ({ paint, href, size: trials / agent.trials }))),
      facts: parts.map(({ label, trials, href }): Fact => [label, formatCount(trials), href]),
    }
  })
  return { rows, axis: wholeScoreAxis(UNIT_RANGE), legend: seen }
}

export function outcomeRows(source: ChartSource): RowsData {
  const endings = OUTCOME_PAINTS.map(([outcome, paint]): Ending => ({
    label: OUTCOME_LABELS[outcome],
    paint,
    count: (agent) => agent.outcomes[outcome],
    // Under one Verifier a Trial may count otherwise than it does on its Job's page.
    filter: source.query.verifier ? null : { outcome },
  }))
  return endingRows(source, endings)
}

export function stopReasonRows(source: ChartSource): RowsData {
  const reported = STOP_REASONS.map((stop): Ending => ({
    label: STOP_REASON_LABELS[stop],
    paint: STOP_PAINTS[stop],
    count: (agent) => agent.stop_reasons[stop] ?? 0,
    filter: { stop },
  }))
  const unreported: Ending = {
    label: 'None reported',
    paint: { color: PLAIN, opacity: 0.35, hatched: true },
    count: (agent) => reported.reduce((rest, { count }) => rest - count(agent), agent.trials),
    filter: null,
  }
  return endingRows(source, [...reported, unreported])
}
