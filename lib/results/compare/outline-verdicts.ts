import { formatCount, isUnitRange, oneLine, UNKNOWN } from '@/lib/values/format'
import type { GateReport, Pair } from '../schemas/comparison'
import { type Block, paragraph, tabulate } from './blocks'
import type { Comparison } from './comparison'
import { baselineKey, candidateKey } from './pair'
import { findGatePair } from './regression-gate'
import { formatRegression } from './regressions'
import {
  describePair,
  describeRatios,
  formatPairedTasks,
  formatPoints,
  formatRatio,
  formatSignedPoints,
  formatTally,
  labelPair,
  type PairLabels,
  VERDICT_LABELS,
} from './sentence'
import { describeTest, explainNoise, formatP } from './small-print'

const MAX_REGRESSIONS = 10
const MAX_NAME_LENGTH = 60
const MAX_REASON_LENGTH = 120

function stateVerdict(comparison: Comparison, pair: Pair): Block {
  const labels = labelPair(comparison, pair)
  const ratios = describeRatios(pair)
  const sentences = [
    describePair(pair, labels),
    ratios && `${labels.candidate} has ${ratios}.`,
    describeTest(pair),
    explainNoise(pair),
  ]
  return paragraph(sentences.filter(Boolean).join(' '))
}

function passesGate(pair: Pair, gate: GateReport | undefined): boolean {
  return findGatePair(gate, pair)?.passed ?? gate?.passed ?? true
}

/** Where one Job's Agents are set against their namesakes in another, the Jobs are named once and not in every row. */
function labelRows(
  comparison: Comparison,
  pairs: readonly Pair[],
): { lead: string; labelsOf: (pair: Pair) => PairLabels; showsBaseline: boolean } {
  const first = pairs[0]!
  const isOneBaseline = pairs.every((pair) => baselineKey(pair) === baselineKey(first))
  const isJobAgainstJob = pairs.every(
    (pair) =>
      pair.candidate === pair.baseline &&
      pair.candidate_job_id === first.candidate_job_id &&
      pair.baseline_job_id === first.baseline_job_id,
  )
  if (!isJobAgainstJob) {
    const lead = `Against ${isOneBaseline ? labelPair(comparison, first).baseline : 'their baselines'}:`
    return { lead, labelsOf: (pair) => labelPair(comparison, pair), showsBaseline: !isOneBaseline }
  }
  const [ours, theirs] = [first.candidate_job_id, first.baseline_job_id].map(
    (id) => comparison.jobs.find((job) => job.id === id)?.short_label,
  )
  return {
    lead: `Each Agent of "${ours}" against itself in "${theirs}":`,
    labelsOf: (pair) => pair,
    showsBaseline: false,
  }
}

function formatDifference({ delta, interval, score_range: range }: Pair): string {
  if (delta === null || interval === null) return UNKNOWN
  return `${formatSignedPoints(delta, range)} (${interval.map((end) => formatPoints(end, range)).join(' to ')})`
}

/** One pair reads best as a sentence, and several as a table. */
export function outlineVerdicts(comparison: Comparison, pairs: readonly Pair[], gate?: GateReport): Block[] {
  if (pairs.length <= 1) return pairs.map((pair) => stateVerdict(comparison, pair))
  const { lead, labelsOf, showsBaseline } = labelRows(comparison, pairs)
  const has = (field: keyof Pair): boolean => pairs.some((pair) => pair[field] !== null)
  const or = (value: number | null, format: (value: number) => string): string =>
    value === null ? UNKNOWN : format(value)
  const unit = pairs.every(({ score_range }) => isUnitRange(score_range)) ? 'Points' : 'Difference'
  const table = tabulate(pairs, [
    ['Candidate', (pair) => labelsOf(pair).candidate],
    [showsBaseline && 'Baseline', (pair) => labelsOf(pair).baseline],
    [gate !== undefined && 'Gate', (pair) => (passesGate(pair, gate) ? 'passed' : 'failed')],
    ['Verdict', ({ verdict }) => VERDICT_LABELS[verdict]],
    [`${unit} (95% interval)`, formatDifference],
    ['Tasks', formatPairedTasks],
    ['Wins–losses', formatTally],
    ['p', ({ p_adjusted }) => or(p_adjusted, formatP)],
    [
      has('cost_ratio') && 'Cost',
      (pair) => or(pair.cost_ratio, formatRatio) + (pair.cost_ratio_estimated ? ' est.' : ''),
    ],
    [has('latency_ratio') && 'Latency', ({ latency_ratio }) => or(latency_ratio, formatRatio)],
    [
      has('tasks_to_settle') && 'Tasks to settle it',
      ({ tasks_to_settle }) => or(tasks_to_settle, (count) => `about ${formatCount(count)}`),
    ],
  ])
  return [paragraph(lead), table]
}

/** The largest drops, those behind a failed gate first. Between two different Agents a loss is no regression, unless a gate asks. */
export function outlineRegressions(
  comparison: Comparison,
  pairs: readonly Pair[],
  gate?: GateReport,
): Block[] {
  const listed = pairs.filter((pair) => gate || pair.candidate === pair.baseline)
  const rows = listed
    .flatMap((pair) => {
      const passed = Number(passesGate(pair, gate))
      return pair.regressions
        .slice(0, MAX_REGRESSIONS)
        .map((regression, rank) => ({ pair, regression, passed, rank }))
    })
    .sort((a, b) => a.passed - b.passed || a.rank - b.rank)
    .slice(0, MAX_REGRESSIONS)
  if (rows.length === 0) return []
  const { labelsOf } = labelRows(comparison, pairs)
  const table = tabulate(rows, [
    [
      'Task that regressed',
      ({ pair, regression: { task, candidate } }) => ({
        text: oneLine(task, MAX_NAME_LENGTH),
        job_id: pair.candidate_job_id,
        trial_id: candidate.trial_id,
      }),
    ],
    [new Set(pairs.map(candidateKey)).size > 1 && 'Agent', ({ pair }) => labelsOf(pair).candidate],
    ['Before', ({ pair, regression }) => formatRegression(regression, pair.score_range)[0]],
    ['After', ({ pair, regression }) => formatRegression(regression, pair.score_range)[1]],
    ['Why', ({ regression }) => oneLine(regression.reason ?? UNKNOWN, MAX_REASON_LENGTH)],
  ])
  const unlisted = listed.reduce((sum, { losses }) => sum + losses, 0) - rows.length
  return unlisted > 0
    ? [table, paragraph(`And ${formatCount(unlisted)} more. The JSON has them all.`)]
    : [table]
}
