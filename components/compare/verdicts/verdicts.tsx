import type { ReactNode } from 'react'
import type { Overview, PairOverview } from '@/lib/results/compare/overview'
import { baselineKey, candidateKey } from '@/lib/results/compare/pair'
import { labelPair, VERDICT_LABELS } from '@/lib/results/compare/sentence'
import { groupBy } from '@/lib/results/group'
import type { ComparisonVerdict } from '@/lib/results/schemas/comparison'
import { formatCount } from '@/lib/values/format'
import { isDecisive, VerdictSentence } from './verdict-sentence'
import { VerdictTable } from './verdict-table'

/** Past this many, sentences no longer read at a glance. */
const MAX_SENTENCES = 3
const RANKS: Record<ComparisonVerdict, number> = {
  better: 0,
  worse: 0,
  within_noise: 1,
  not_enough_data: 2,
  not_comparable: 3,
}

function byDecisiveness(a: PairOverview, b: PairOverview): number {
  return RANKS[a.verdict] - RANKS[b.verdict] || Math.abs(b.delta ?? 0) - Math.abs(a.delta ?? 0)
}

export function areMany(pairs: readonly PairOverview[]): boolean {
  return pairs.length > MAX_SENTENCES
}

/** The largest gain and the largest loss. */
function extremesOf(sorted: readonly PairOverview[]): PairOverview[] {
  return [...groupBy(sorted.filter(isDecisive), ({ verdict }) => verdict).values()].flatMap((same) =>
    same.slice(0, 1),
  )
}

function tally(pairs: readonly PairOverview[]): string {
  return [...groupBy(pairs, ({ verdict }) => verdict)]
    .map(([verdict, { length }]) => `${formatCount(length)} ${VERDICT_LABELS[verdict].toLowerCase()}`)
    .join(', ')
}

export function Verdicts({
  overview,
  pairs,
}: {
  overview: Overview
  pairs: readonly PairOverview[]
}): ReactNode {
  const sorted = pairs.toSorted(byDecisiveness)
  const [first] = sorted
  if (!first) return null
  const isMany = areMany(sorted)
  const spelled = isMany ? extremesOf(sorted) : sorted
  const rest = sorted.filter((pair) => !spelled.includes(pair))
  const hasOneBaseline = new Set(sorted.map(baselineKey)).size === 1
  return (
    <section aria-label="Verdicts" className="min-w-0 divide-y rounded-lg border bg-surface">
      {isMany && (
        <h2 className="px-4 py-3 text-base font-semibold wrap-anywhere">
          Against {hasOneBaseline ? labelPair(overview, first).baseline : 'their baselines'}: {tally(sorted)}.
        </h2>
      )}
      {spelled.length > 0 && (
        <ul className="divide-y">
          {spelled.map((pair) => (
            <VerdictSentence key={candidateKey(pair)} overview={overview} pair={pair} />
          ))}
        </ul>
      )}
      {rest.length > 0 && <VerdictTable overview={overview} pairs={rest} showsBaseline={!hasOneBaseline} />}
    </section>
  )
}
