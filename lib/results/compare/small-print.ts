import { SIGNIFICANCE } from '@/lib/stats/paired'
import { countOf } from '@/lib/values/format'
import type { PairOverview } from './overview'
import type { Pair } from '../schemas/comparison'

const SMALLEST_P = 0.001

export function formatP(p: number): string {
  return p < SMALLEST_P ? `< ${SMALLEST_P}` : String(Number(p.toPrecision(2)))
}

export function describeTest({ p_value, p_adjusted }: Pair): string | null {
  if (p_value === null || p_adjusted === null) return null
  const stated = (p: number): string => `p ${p < SMALLEST_P ? '' : '= '}${formatP(p)}`
  const corrected = p_adjusted > p_value ? `, and ${stated(p_adjusted)} after Holm’s correction` : ''
  return `Paired test: ${stated(p_value)}${corrected}.`
}

/** Only where the interval, taken alone, seems to contradict the verdict. */
export function explainNoise({ verdict, interval, p_value }: Pair): string | null {
  if (verdict !== 'within_noise' || !interval || p_value === null) return null
  if (interval[0] <= 0 && interval[1] >= 0) return null
  return p_value < SIGNIFICANCE
    ? 'The interval leaves out zero, but among this many candidates one such gap could be chance.'
    : 'The interval leaves out zero, but the gap rests on too few Tasks to rule out chance.'
}

export function describeLeftOut(pair: PairOverview): string | null {
  const { left_out, left_out_count, tasks_without_value } = pair
  if (left_out_count === 0 || pair.shared_tasks === 0) return null
  const why = tasks_without_value === left_out_count ? ' for want of a score on both sides' : ''
  const more = left_out_count - left_out.length
  const names = left_out.join(', ') + (more > 0 ? ` and ${countOf(more, 'other')}` : '')
  return `${countOf(left_out_count, 'Task')} left out${why}: ${names}.`
}
