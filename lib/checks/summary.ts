import { countOf } from '@/lib/values/format'
import type { Finding, FindingState } from './finding'

interface Summary {
  state: FindingState
  text: string
  /** What the text does not cover. */
  gaps: string
}

const GAPS: [FindingState, string][] = [
  ['unrecorded', 'Some facts are not recorded.'],
  ['unchecked', 'Not everything was checked.'],
  ['checking', 'Still checking…'],
]

/** One line for all the checks. It never reports success for a check that is pending or could not be made. */
export function summarize(findings: readonly Finding[]): Summary {
  const count = (state: FindingState): number => findings.filter((each) => each.state === state).length
  const failures = count('failed')
  const isChecking = count('checking') > 0
  const gaps = GAPS.flatMap(([state, text]) => (count(state) > 0 ? text : [])).join(' ')
  if (count('problem') > 0) {
    return { state: 'problem', text: `${countOf(count('problem') + failures, 'thing')} to look at.`, gaps }
  }
  if (failures > 0) {
    const run = isChecking ? '' : ' No problem found with the run.'
    return { state: 'failed', text: `The work failed ${countOf(failures, 'Verifier')}.${run}`, gaps }
  }
  if (isChecking) return { state: 'checking', text: 'Checking the record…', gaps: '' }
  return { state: gaps ? 'unrecorded' : 'ok', text: 'No problem found.', gaps }
}
