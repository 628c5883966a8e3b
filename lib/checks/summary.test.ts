import { expect, test } from 'vitest'
import { finding } from './finding'
import { summarize } from './summary'

test.each([
  [['ok', 'note'], 'ok', 'No problem found.'],
  [['ok', 'checking'], 'checking', 'Checking the record…'],
  [['ok', 'unrecorded'], 'unrecorded', 'No problem found. Some facts are not recorded.'],
  [['ok', 'unchecked'], 'unrecorded', 'No problem found. Not everything was checked.'],
  [['failed', 'checking'], 'failed', 'The work failed 1 Verifier. Still checking…'],
  [['failed', 'ok'], 'failed', 'The work failed 1 Verifier. No problem found with the run.'],
  [['failed', 'problem'], 'problem', '2 things to look at.'],
])('%j is summed up as %s', (states, state, text) => {
  const summary = summarize(states.map((each) => finding(each, '')))
  expect([summary.state, `${summary.text} ${summary.gaps}`.trim()]).toEqual([state, text])
})
