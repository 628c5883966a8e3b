import { countOf } from '../format'
import { type Finding, finding, isProblem } from './finding'

/** One line for all the checks. It calls nothing well that has yet to be checked, or could not be. */
export function summarize(findings: readonly Finding[]): Finding {
  const count = (state: Finding['state']): number => findings.filter((each) => each.state === state).length
  const problems = count('problem')
  const failures = count('failed')
  if (count('checking') > 0 && !findings.some(isProblem)) return finding('checking', 'Checking the record…')

  const gaps = [
    count('unrecorded') > 0 && 'Some facts are not recorded.',
    count('unchecked') > 0 && 'Not everything was checked.',
    count('checking') > 0 && 'Still checking…',
  ].filter(Boolean)
  const line = (state: Finding['state'], text: string): Finding => finding(state, [text, ...gaps].join(' '))
  if (problems > 0) return line('problem', `${countOf(problems + failures, 'thing')} to look at.`)
  if (failures > 0) {
    const run = count('checking') > 0 ? 'The' : 'No problem found with the run, but the'
    return line('failed', `${run} work failed ${countOf(failures, 'Verifier')}.`)
  }
  return line(gaps.length > 0 ? 'note' : 'ok', 'No problem found.')
}
