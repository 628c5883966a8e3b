import { formatCost, formatTokens } from '@/lib/domain/spend/format-amount'
import {
  countOf,
  formatCount,
  formatDuration,
  formatInterval,
  formatMean,
  markSimulated,
  UNKNOWN,
} from '@/lib/values/format'
import { formatGitState } from '@/lib/viewing/labels'
import { describeDenominator, describePasses } from '../denominator'
import { isUnranked, rankAgents } from '../ranking'
import { findCaveats } from './caveats'
import type { ComparedAgent } from './compared-agent'
import type { BenchmarkComparison, Comparison } from './comparison'
import { explainTasks, UNLIKE_LISTS, type UnlikeList } from './left-out'
import type { Pair } from '../schemas/comparison'
import { describePair, describeRatios, labelAgent, labelPair } from './sentence'
import { describeTest, explainNoise } from './small-print'

const UNLIKE_HEADINGS: Record<UnlikeList, string> = {
  left_out: 'Task left out',
  unscored: 'Task without a score',
  mismatched: 'Task matched by name',
}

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
    ['Tokens', ({ tokens_per_trial }) => formatTokens(tokens_per_trial)],
    [
      'Latency p50',
      ({ latency }) => `${formatDuration(latency?.p50_ms ?? null)}${latency?.is_total ? ' total' : ''}`,
    ],
    ['p95', ({ latency }) => formatDuration(latency?.p95_ms ?? null)],
    ['Trials in the score', ({ outcomes }) => describeDenominator(outcomes)],
  ]
  const shown = columns.flatMap(([heading, cell]) => (heading ? [{ heading, cell }] : []))
  return {
    kind: 'table',
    head: shown.map(({ heading }) => heading),
    rows: rankAgents(agents).map((agent) => shown.map(({ cell }) => cell(agent))),
  }
}

function tabulateTasks(
  comparison: Comparison,
  benchmark: BenchmarkComparison,
  list: UnlikeList,
  limit: number,
): Block[] {
  const tasks = explainTasks(comparison, benchmark, list, { offset: 0, limit })
  if (tasks.length === 0) return []
  const rows = tasks.map(({ name, reason }) => [name, reason])
  const unlisted = benchmark[list].length - rows.length
  const table: Block = { kind: 'table', head: [UNLIKE_HEADINGS[list], 'Why'], rows }
  return unlisted > 0
    ? [table, paragraph(`And ${countOf(unlisted, 'more Task')}. The JSON has them all.`)]
    : [table]
}

function tabulateJobs({ jobs }: Comparison): Block {
  const rows = jobs.map(({ id, name, partial, created_at, git, tags }) => [
    partial ? `${name} (partial)` : name,
    new Date(created_at).toISOString().slice(0, 16).replace('T', ' '),
    [git && formatGitState(git), ...tags].filter(Boolean).join(', ') || UNKNOWN,
    id,
  ])
  return { kind: 'table', head: ['Job', 'Started (UTC)', 'Commit and tags', 'Id'], rows }
}

function explainNothingShared({ left_out }: BenchmarkComparison, { match }: Comparison): Block {
  if (left_out.length === 0) return paragraph('There are no Tasks to compare.')
  const hint = match === 'pin' && left_out.some(({ changed }) => changed)
  return paragraph(
    'No Task is the same in all of these Jobs, so their scores are not set side by side.' +
      (hint ? ' To compare Tasks of the same name anyway, add --match-by-name.' : ''),
  )
}

function outlineBenchmark(comparison: Comparison, benchmark: BenchmarkComparison, maxTasks: number): Block[] {
  const { pairs, agents, shared_tasks } = benchmark
  return [
    ...pairs.map((pair) => stateVerdict(comparison, pair)),
    ...findCaveats(comparison, benchmark).map(({ tone, text }) => ({ kind: tone, text })),
    shared_tasks > 0 ? tabulateAgents(agents) : explainNothingShared(benchmark, comparison),
    ...UNLIKE_LISTS.flatMap((list) => tabulateTasks(comparison, benchmark, list, maxTasks)),
  ]
}

/** Each list of Tasks ends after `maxTasks`. */
export function outlineComparison(comparison: Comparison, maxTasks: number): Block[] {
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
    blocks.push(...outlineBenchmark(comparison, benchmark, maxTasks))
  }
  return [...blocks, tabulateJobs(comparison)]
}
