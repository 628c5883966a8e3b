import { expect, test } from 'vitest'
import { finding, saidElsewhere } from './finding'
import { summarize } from './summary'

test.each([
  [['ok', 'note'], 'ok', 'No problem found with the run.'],
  [['ok', 'checking'], 'checking', 'Checking the run…'],
  [['ok', 'unrecorded'], 'unrecorded', 'No problem found with the run. Some facts were not recorded.'],
  [['ok', 'unchecked'], 'unrecorded', 'No problem found with the run. Not everything was checked.'],
  [['failed', 'ok'], 'ok', 'No problem found with the run.'],
  [['failed', 'problem', 'checking'], 'problem', '1 thing to look at. Still checking…'],
])('%j is summed up as %s', (states, state, text) => {
  const summary = summarize(states.map((each) => finding(each, '')))
  expect([summary.state, `${summary.text} ${summary.gaps}`.trim()]).toEqual([state, text])
})

test('a problem that the page has told of is not counted again, and is never called no problem', () => {
  expect(summarize([saidElsewhere(finding('problem', ''))])).toMatchObject({
    state: 'note',
    text: 'No other problem found with the run.',
  })
})
