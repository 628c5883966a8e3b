import { SIGNIFICANCE } from '@/lib/stats/paired'
import type { Pair } from '../schemas/comparison'

const SMALLEST_P = 0.001

export function formatP(p: number): string {
  return p < SMALLEST_P ? `< ${SMALLEST_P}` : String(Number(p.toPrecision(2)))
}

export function stateP(p: number): string {
  return `p ${p < SMALLEST_P ? '' : '= '}${formatP(p)}`
}

export function describeTest({ p_value, p_adjusted }: Pair): string | null {
  if (p_value === null || p_adjusted === null) return null
  const corrected =
    p_adjusted > p_value ? `, and ${stateP(p_adjusted)} after allowing for several candidates` : ''
  return `Paired test: ${stateP(p_value)}${corrected}.`
}

/** Only where the interval, taken alone, seems to contradict the verdict. */
export function explainNoise({
  verdict,
  interval,
  p_value,
}: Pick<Pair, 'verdict' | 'interval' | 'p_value'>): string | null {
  if (verdict !== 'within_noise' || !interval || p_value === null) return null
  if (interval[0] <= 0 && interval[1] >= 0) return null
  return p_value < SIGNIFICANCE
    ? 'The interval leaves out zero, but among this many candidates one such gap could be chance.'
    : 'The interval leaves out zero, but too few Tasks differ to rule out chance.'
}
