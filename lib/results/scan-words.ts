import type { HoldUp } from '@/lib/domain/job/queued-run'
import type { ScanEstimate } from '@/lib/domain/scan/request'
import type { ScanStage, ScanTerms } from '@/lib/domain/scan/scan'
import { formatTotalCost } from '@/lib/domain/spend/format-amount'
import { costOf, mayHaveSpent } from '@/lib/domain/spend/usage'
import { countOf, formatCompact, formatCount, formatDollars } from '@/lib/values/format'
import type { ScanCounts, ScanReport } from './scan-report'

export const STAGE_WORDS: Record<ScanStage, string> = {
  read: 'Reading',
  name: 'Naming the kinds',
  assign: 'Assigning',
  compare: 'Comparing',
}

export const SIMULATED_SCANNER_NOTE =
  'The simulated scanner only matches words, so its labels say nothing of the Agent.'

export function titleOfScan({ ask }: Pick<ScanTerms, 'ask'>): string {
  return ask?.question ?? 'Kinds of failure'
}

function describeCalls({ calls, input_tokens, cost_usd, simulated }: ScanEstimate): string {
  const cost =
    cost_usd === null
      ? 'The model has no listed price, so the cost is unknown.'
      : `That costs about ${formatDollars(cost_usd)}${simulated ? ' at made-up prices' : ', and more if the model reasons at length'}.`
  return `about ${countOf(calls, 'call')} and ${formatCompact(input_tokens)} input tokens. ${cost}`
}

export function describePairEstimate(estimate: ScanEstimate): string {
  return `${countOf(estimate.trials, 'pair')}, each in both orders: ${describeCalls(estimate)}`
}

export function describeEstimate(estimate: ScanEstimate): string {
  const { trials, left_out } = estimate
  const leftOut = [
    left_out.passed > 0 && `${formatCount(left_out.passed)} that passed`,
    left_out.unfinished > 0 && `${formatCount(left_out.unfinished)} that did not finish`,
  ].filter(Boolean)
  const which =
    countOf(trials, 'Trial') + (leftOut.length > 0 ? `, leaving out ${leftOut.join(' and ')}` : '')
  return trials === 0 ? `There is nothing to scan: ${which}.` : `${which}: ${describeCalls(estimate)}`
}

/** One phrase for each count that is not 0. */
export function describeCounts({ ask, filter, counts, trials }: ScanReport): string {
  const words: Record<keyof ScanCounts, string> = {
    labelled: ask ? 'yes' : 'assigned to a kind',
    no_kind: 'of none of the kinds',
    no: ask ? 'no' : 'with nothing wrong',
    unsure: 'unsure',
    unsupported: 'not labelled for lack of a valid quotation',
    unread: 'not read',
    not_reached: 'not reached',
  }
  const phrases = (Object.keys(words) as (keyof ScanCounts)[])
    .filter((key) => counts[key] > 0)
    .map((key) => `${formatCount(counts[key])} ${words[key]}`)
  const parts = Object.entries(filter).map(([part, value]) => `${part === 'q' ? 'search' : part}: ${value}`)
  const which = parts.length > 0 ? ` (${parts.join(', ')})` : ''
  return `Of ${countOf(trials, 'Trial')}${which}: ${phrases.join(', ')}.`
}

export function describeScanSpend({ usage, simulated }: Pick<ScanReport, 'usage' | 'simulated'>): string {
  if (!mayHaveSpent(usage)) return formatDollars(0)
  if (costOf(usage).value === null) return 'an unknown cost'
  return formatTotalCost(usage) + (simulated ? ' (made-up prices)' : '')
}

/** A label's link and its regression set take in those too. Null where there are none. */
export function describeOthers({ count, in_job }: ScanReport['labels'][number]): string | null {
  return in_job > count ? `${formatCount(in_job - count)} more from other scans or people` : null
}

/** The small print. */
export function remarkOnScan(scan: ScanReport): string[] {
  const { kinds, citations_thrown_out: thrownOut, read_in_parts: inParts, with_files: withFiles } = scan
  const kept = scan.labels.reduce((sum, { count, checked, held }) => sum + count + checked - held, 0)
  const gone = scan.counts.labelled - kept
  return [
    gone > 0 &&
      `${formatCount(gone)} of its labels ${gone === 1 ? 'was' : 'were'} replaced by another scan, or removed.`,
    scan.simulated && SIMULATED_SCANNER_NOTE,
    kinds?.accounts && `The kinds were named from the accounts of ${countOf(kinds.accounts, 'Trial')}.`,
    thrownOut > 0 &&
      `${countOf(thrownOut, 'citation was', 'citations were')} too short or not in the record, and thrown out.`,
    inParts > 0 && `${countOf(inParts, 'long transcript was', 'long transcripts were')} read in parts.`,
    withFiles > 0 &&
      `${countOf(withFiles, 'Trial has', 'Trials have')} images or files, which a scan does not read.`,
  ].filter((remark) => typeof remark === 'string')
}

/** Null for a scan that ran to its end. */
export function describeStanding({ state, stages, ending_reason }: ScanReport): string | null {
  if (state === 'completed') return null
  if (state === 'cancelled') return 'It was cancelled.'
  if (state === 'stopped') return ending_reason
  if (state === 'interrupted') return 'It never finished, and nothing is running it.'
  const { name, done, total } = currentStage(stages)
  return STAGE_WORDS[name] + (name === 'name' ? '…' : `: ${formatCount(done)} of ${formatCount(total)}`)
}

export function currentStage(stages: ScanReport['stages']): ScanReport['stages'][number] {
  return stages.find(({ done, total }) => done < total) ?? stages.at(-1)!
}

export function describeScanHoldUp(holdUp: HoldUp): string {
  return holdUp.cause === 'no_worker'
    ? 'No worker is running. The scan goes on as soon as one starts.'
    : `Every worker has declined the scan. ${holdUp.reasons.join(' ')}`
}
