import { expect, it } from 'vitest'
import type { Annotation } from '../annotations/annotation'
import { applyChanges, withChange } from '../annotations/changes'
import { annotateWithAnswer, type ScanAnswer, withEarlierCheck } from './labels'
import { SIMULATED_SCANNER } from './scan'

const TRIAL = { trial_id: `trl_${'0'.repeat(24)}`, execution_id: 0 }
const READING = { explanation: 'Why.', citations: [], thrown_out: 0, parts: 1, files: 0 }

function answerOn(day: number, answer: ScanAnswer['finding']['answer'], model = 'openai/m'): ScanAnswer {
  return {
    scan_id: `scan ${day}`,
    model,
    ask: { question: 'Odd?', label: 'odd' },
    finding: { ...TRIAL, ...READING, answer, label: answer === 'yes' ? 'odd' : null },
    at: `2026-03-0${day}T10:00:00.000Z`,
  }
}

const [first] = annotateWithAnswer(answerOn(2, 'yes'), [])
const changed = (label: Annotation, action: 'reject' | 'remove') =>
  withChange(label, { action, by: 'Ada' }, Date.parse('2026-03-02T11:00:00Z'))!
const stateOf = (label: Annotation) => applyChanges(label).state

it.each([
  ['a later yes', answerOn(3, 'yes'), ['removed', 'given']],
  ['a later no', answerOn(3, 'no'), ['removed']],
  ['a later doubt', answerOn(3, 'unsure'), []],
  ['a later yes with no true quotation', answerOn(3, 'unsupported'), []],
  ['the same answer again', answerOn(2, 'yes'), []],
  ['an earlier yes that is recorded late', answerOn(1, 'yes'), []],
  ['an earlier no that is recorded late', answerOn(1, 'no'), []],
  ['the simulated scanner', answerOn(3, 'no', SIMULATED_SCANNER), []],
])('changes a real label by %s', (_, answer, states) => {
  expect(annotateWithAnswer(answer, [first]).map(stateOf)).toEqual(states)
})

it("leaves a person's label of the same name", () => {
  const own: Annotation = { ...first, scan_id: undefined, author: { kind: 'person', name: 'Ada' } }
  expect(annotateWithAnswer(answerOn(3, 'no'), [own])).toEqual([])
})

it('takes a renamed label off at a no, but not one that was merged with it', () => {
  const renamed = withChange(first, { action: 'rename', name: 'strange', by: 'Ada' }, 0)!
  const merged = { ...first, id: 'another', text: 'strange' }
  const changed = annotateWithAnswer(answerOn(3, 'no'), [renamed, merged], new Map([['odd', 'strange']]))
  expect(changed.map((label) => [label.id, stateOf(label)])).toEqual([[first.id, 'removed']])
})

it('hands a rejection on, unless a person removed the label or the Trial ran again', () => {
  const rejected = changed(first, 'reject')
  const [replaced, second] = annotateWithAnswer(answerOn(3, 'yes'), [rejected])
  const earlier = [rejected, replaced, changed(rejected, 'remove'), { ...rejected, execution_id: 1 }]
  expect(earlier.map((each) => stateOf(withEarlierCheck(second, [each])))).toEqual([
    'rejected',
    'rejected',
    'given',
    'given',
  ])
})
