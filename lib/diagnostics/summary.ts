import { countOf } from '@/lib/values/format'
import { type Finding, type FindingState, isNewProblem } from './finding'

interface Summary {
  state: FindingState
  text: string
  /** What the text does not cover. */
  gaps: string
}

const GAPS: [FindingState, string][] = [
  ['unrecorded', 'Some facts were not recorded.'],
  ['unchecked', 'Not everything was checked.'],
  ['checking', 'Still checking…'],
]

/** One line for all the diagnostics. It never reports success for one that is pending or could not be made. */
export function summarize(findings: readonly Finding[]): Summary {
  const has = (state: FindingState): boolean => findings.some((each) => each.state === state)
  const problems = findings.filter(isNewProblem).length
  const gaps = GAPS.flatMap(([state, text]) => (has(state) ? text : [])).join(' ')
  if (problems > 0) return { state: 'problem', text: `${countOf(problems, 'thing')} to look at.`, gaps }
  if (has('checking')) return { state: 'checking', text: 'Checking the run…', gaps: '' }
  if (has('problem')) return { state: 'note', text: 'No other problem found with the run.', gaps }
  return { state: gaps ? 'unrecorded' : 'ok', text: 'No problem found with the run.', gaps }
}
