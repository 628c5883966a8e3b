import { formatCount } from '@/lib/values/format'
import { FAILURES } from '../trial/execution'
import { describeEndingCause, type EndingCause, formatCap, formatSpent } from '../job/ending-cause'
import type { TrialState } from '../trial/trial'
import type { TrialSpend } from './trial-spend'
import { type Amount, costOf, type Usage } from './usage'

/** Sums of prices such as 0.1 + 0.7 fall a hair short of the figure that they are. */
const ROUNDING_USD = 1e-9

/** What Trials count against a cap. Readings add up field by field. */
export interface SpendReading {
  usd: number
  /** These three count Trials. */
  estimated: number
  /** Some cost is missing, such as that of a call that timed out. */
  partial: number
  /** A model did its work, and nothing says what that cost. */
  unknown: number
}

export const NOTHING_SPENT: SpendReading = { usd: 0, estimated: 0, partial: 0, unknown: 0 }

type SpendingTrial = Pick<TrialState, 'spend' | 'status' | 'error_code' | 'stop_reason'>

/** A Trial that was cut short may have lost its only call, which says nothing of what the next ones will report. */
function ranItsCourse({ status, error_code, stop_reason }: SpendingTrial): boolean {
  if (error_code !== null) return FAILURES[error_code].culprit === 'agent'
  return (status === 'succeeded' || status === 'awaiting_review') && stop_reason !== 'max_seconds'
}

function costsOf({ carried, ...parts }: Partial<TrialSpend>): Amount[] {
  return Object.values<Usage>(parts).map(costOf)
}

export function readSpend(trial: SpendingTrial): SpendReading {
  const { retried, ...final } = trial.spend
  const costs = costsOf(trial.spend)
  const isBlind = costsOf(final).some(({ value, partial }) => value === null && partial)
  return {
    usd: costs.reduce((sum, { value }) => sum + (value ?? 0), 0),
    estimated: Number(costs.some(({ estimated }) => estimated)),
    partial: Number(costs.some(({ partial }) => partial)),
    unknown: Number(isBlind && ranItsCourse(trial)),
  }
}

export function addReading(total: SpendReading, reading: SpendReading, sign: 1 | -1 = 1): SpendReading {
  return {
    usd: total.usd + sign * reading.usd,
    estimated: total.estimated + sign * reading.estimated,
    partial: total.partial + sign * reading.partial,
    unknown: total.unknown + sign * reading.unknown,
  }
}

export function readSpendOf(trials: readonly SpendingTrial[]): SpendReading {
  return trials.reduce((total, trial) => addReading(total, readSpend(trial)), NOTHING_SPENT)
}

export function amountOf({ usd, estimated, partial }: SpendReading): Amount {
  return { value: usd === 0 && partial > 0 ? null : usd, partial: partial > 0, estimated: estimated > 0 }
}

/** Why no new Trial or retry may start, or null while one may. `simulated` says that prices are made up. */
export function checkCap(capUsd: number | null, spent: SpendReading, simulated: boolean): EndingCause | null {
  if (capUsd === null) return null
  if (spent.unknown > 0) return { code: 'cost_unknown', cap_usd: capUsd, trials: spent.unknown }
  if (spent.usd < capUsd - ROUNDING_USD) return null
  return { code: 'spend_cap_reached', cap_usd: capUsd, spent: amountOf(spent), simulated }
}

/** What to say of a run that the cap did not stop, unless the cap is known to have held. */
export function warnOfCap(capUsd: number | null, spent: SpendReading, simulated: boolean): string | null {
  if (capUsd === null) return null
  const cause = checkCap(capUsd, spent, simulated)
  if (cause?.code === 'cost_unknown') return describeEndingCause(cause)
  const cap = formatCap(capUsd)
  if (spent.usd > capUsd + ROUNDING_USD)
    return `The Trials that were already running took the spend to ${formatSpent(amountOf(spent), simulated)}, past the cap of ${cap}.`
  if (spent.partial === 0) return null
  return `The cap of ${cap} counted only known costs, and ${formatCount(spent.partial)} of the Trials may have spent more.`
}
