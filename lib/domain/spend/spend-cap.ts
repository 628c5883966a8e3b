import { FAILURES } from '../trial/execution'
import { formatCost, formatCount } from '../format'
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

/** Why no new Trial or retry may start, or null while one may. */
export function checkCap(capUsd: number, spent: SpendReading): 'reached' | 'cost_unknown' | null {
  if (spent.unknown > 0) return 'cost_unknown'
  return spent.usd >= capUsd - ROUNDING_USD ? 'reached' : null
}

export interface CappedJob {
  id: string
  capUsd: number
  simulated: boolean
}

/** As it was typed: a cap of $0.125 is not one of $0.13. */
function formatCap(capUsd: number): string {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 9 }
  return `$${capUsd.toLocaleString('en-US', digits)}`
}

function describeSpent({ simulated }: CappedJob, spent: SpendReading): string {
  return `${formatCost(amountOf(spent))}${simulated ? ' (made-up prices)' : ''}`
}

function describeUnheld({ capUsd }: CappedJob, { unknown }: SpendReading): string {
  const trials = `${formatCount(unknown)} of its Trials`
  return `The spend cap of ${formatCap(capUsd)} cannot be held: ${trials} used a model whose cost is neither reported nor priced.`
}

/** The reason that a Job gives for stopping, which ends in the command to go on. Null while it may go on. */
export function explainCapStop(job: CappedJob, spent: SpendReading): string | null {
  const refusal = checkCap(job.capUsd, spent)
  if (refusal === null) return null
  const resume = `npx trialbook job resume ${job.id} --max-spend`
  if (refusal === 'cost_unknown') return `${describeUnheld(job, spent)} To go on with no cap: ${resume} none`
  const reached = `The spend cap of ${formatCap(job.capUsd)} was reached, with ${describeSpent(job, spent)} spent.`
  return `${reached} To go on, give a higher cap: ${resume} USD`
}

/** What to say of a run that the cap did not stop, unless the cap is known to have held. */
export function warnOfCap(job: CappedJob, spent: SpendReading): string | null {
  const cap = formatCap(job.capUsd)
  if (spent.unknown > 0) return describeUnheld(job, spent)
  if (spent.usd > job.capUsd + ROUNDING_USD)
    return `The Trials in flight took the spend to ${describeSpent(job, spent)}, past the cap of ${cap}.`
  if (spent.partial === 0) return null
  return `The cap of ${cap} counted only known costs, and ${formatCount(spent.partial)} of the Trials may have spent more.`
}

/** Parts a Job's reason for stopping from the command that it ends in, if any. */
export function splitStopReason(reason: string): { text: string; command: string | null } {
  const command = /npx trialbook job resume job_[0-9a-f]+ --max-spend (USD|none)$/.exec(reason)
  return { text: reason.slice(0, command?.index), command: command?.[0] ?? null }
}
