import type { ReactNode } from 'react'
import type { Overview, PairOverview } from '@/lib/results/compare/overview'
import { describePair, describeRatios, labelPair } from '@/lib/results/compare/sentence'
import { baselineKey, candidateKey } from '@/lib/results/compare/pair'
import { describeLeftOut, describeTest, explainNoise } from '@/lib/results/compare/small-print'
import { VerdictBadge } from './verdict-badge'

export function isDecisive({ verdict }: PairOverview): boolean {
  return verdict === 'better' || verdict === 'worse'
}

export function hasSimulatedPrices({ benchmarks }: Overview, pair: PairOverview): boolean {
  const keys = [candidateKey(pair), baselineKey(pair)]
  return (
    pair.cost_ratio !== null &&
    benchmarks.some(({ agents }) => agents.some(({ key, simulated }) => simulated && keys.includes(key)))
  )
}

export function VerdictSentence({ overview, pair }: { overview: Overview; pair: PairOverview }): ReactNode {
  const ratios = describeRatios(pair)
  const prices = hasSimulatedPrices(overview, pair) ? ' The prices are made up.' : ''
  const smallPrint = [describeTest(pair), explainNoise(pair)].filter(Boolean)
  return (
    <li className="flex flex-col gap-x-3 gap-y-1.5 px-4 py-3 sm:flex-row">
      <div className="shrink-0 sm:w-31 sm:pt-0.5">
        <VerdictBadge verdict={pair.verdict} />
      </div>
      <div className="min-w-0 wrap-anywhere">
        <p className="text-base font-medium text-pretty">{describePair(pair, labelPair(overview, pair))}</p>
        <p className="mt-0.5 text-xs text-muted empty:hidden">
          {ratios && (
            <span className="mr-2 text-sm text-ink">
              {isDecisive(pair) ? 'It' : 'The first'} has {ratios}.{prices}{' '}
            </span>
          )}
          {smallPrint.length > 0 && smallPrint.join(' ')}
        </p>
        {/* On its own line, since it opens with a count that would run on from the p-value. */}
        <p className="text-xs text-muted empty:hidden">{describeLeftOut(pair)}</p>
      </div>
    </li>
  )
}
