import { formatCost } from '@/lib/domain/spend/format-amount'
import {
  countOf,
  formatCount,
  formatDuration,
  formatInterval,
  formatMean,
  markSimulated,
  UNKNOWN,
} from '@/lib/values/format'
import { describeDenominator, describePasses } from '../denominator'
import { isUnranked, rankAgents } from '../ranking'
import { explainLeftOut, findCaveats } from './caveats'
import type { ComparedAgent } from './compared-agent'
import type { BenchmarkComparison, Comparison } from './comparison'
import type { LeftOutTask, Pair } from '../schemas/comparison'
import { describePair, describeRatios, labelAgent, labelPair } from './sentence'
import { describeTest, explainNoise } from './small-print'

const MAX_LISTED_TASKS = 20

/** A comparison as plain text in blocks, so that the terminal and a pull request say the same. */
export type Block =
  | { kind: 'heading' | 'paragraph' | 'warning' | 'info'; text: string }
  | { kind: 'table'; head: string[]; rows: string[][] }

function paragraph(text: string): Block {
  return { kind: 'paragraph', text }
}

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

function formatRankedScore(agent: ComparedAgent): string {
  const mark = isUnranked(agent) ? ' (partial, not ranked)' : agent.partial ? ' (partial)' : ''
  return formatMean(agent.score, agent.score_range) + mark
}

function tabulateAgents(agents: readonly ComparedAgent[]): Block {
  const hasErrors = agents.some(({ outcomes }) => outcomes.infrastructure_error > 0)
  const columns: [string | false, (agent: ComparedAgent) => string][] = [
    ['Agent', (agent) => markSimulated(labelAgent(agent), agent.simulated)],
    ['Score', formatRankedScore],
    ['95% interval', ({ interval, score_range }) => formatInterval(interval, score_range)],
    ['Passes', (agent) => describePasses(agent) ?? UNKNOWN],
    [hasErrors && 'Errors as 0', (agent) => formatMean(agent.score_errors_as_zero, agent.score_range)],
    ['Tasks', ({ tasks }) => formatCount(tasks)],
    ['Cost per Trial', (agent) => formatCost(agent.cost_per_trial, agent.cost_gap)],
    [
      'Latency p50',
      ({ latency }) => `${formatDuration(latency?.p50_ms ?? null)}${latency?.is_total ? ' total' : ''}`,
    ],
    ['p95', ({ latency }) => formatDuration(latency?.p95_ms ?? null)],
    ['Rests on', ({ outcomes }) => describeDenominator(outcomes)],
  ]
  const shown = columns.flatMap(([heading, cell]) => (heading ? [{ heading, cell }] : []))
  return {
    kind: 'table',
    head: shown.map(({ heading }) => heading),
    rows: rankAgents(agents).map((agent) => shown.map(({ cell }) => cell(agent))),
  }
}

function tabulateTasks(heading: string, tasks: readonly LeftOutTask[], { jobs }: Comparison): Block[] {
  if (tasks.length === 0) return []
  const rows = tasks.slice(0, MAX_LISTED_TASKS).map((task) => [task.name, explainLeftOut(task, jobs)])
  const unlisted = tasks.length - rows.length
  const table: Block = { kind: 'table', head: [heading, 'What differs'], rows }
  return unlisted > 0
    ? [table, paragraph(`And ${countOf(unlisted, 'more Task')}. The JSON has them all.`)]
    : [table]
}

function explainNothingShared({ left_out }: BenchmarkComparison, { match }: Comparison): Block {
  if (left_out.length === 0) return paragraph('There are no Tasks to compare.')
  const hint = match === 'pin' && left_out.some(({ missing_from }) => missing_from.length === 0)
  return paragraph(
    `No Task has the same ${match} in all of these Jobs, so their scores are not set side by side.` +
      (hint ? ' To compare Tasks of the same name anyway, add --match-by-name.' : ''),
  )
}

function outlineBenchmark(comparison: Comparison, benchmark: BenchmarkComparison): Block[] {
  const { pairs, agents, shared_tasks, left_out, mismatched } = benchmark
  return [
    ...pairs.map((pair) => stateVerdict(comparison, pair)),
    ...findCaveats(comparison, benchmark).map(({ tone, text }) => ({ kind: tone, text })),
    shared_tasks > 0 ? tabulateAgents(agents) : explainNothingShared(benchmark, comparison),
    ...tabulateTasks('Task left out', left_out, comparison),
    ...tabulateTasks('Task matched by name', mismatched, comparison),
  ]
}

export function outlineComparison(comparison: Comparison): Block[] {
  const { tag, verifier, benchmarks, across } = comparison
  const blocks: Block[] = []
  if (tag) blocks.push(paragraph(`Only the Tasks tagged "${tag}".`))
  if (verifier) blocks.push(paragraph(`Scored by the Verifier "${verifier}" alone.`))
  if (across.length === 0 && benchmarks.every(({ pairs }) => pairs.length === 0)) {
    blocks.push(paragraph('There is only one Agent here, so there is no verdict. Add another Job.'))
  }
  blocks.push(...across.map((pair) => stateVerdict(comparison, pair)))
  for (const benchmark of benchmarks) {
    if (benchmarks.length > 1) blocks.push({ kind: 'heading', text: `Benchmark ${benchmark.name}` })
    blocks.push(...outlineBenchmark(comparison, benchmark))
  }
  return blocks
}
