import { expect, it } from 'vitest'
import type { Eval } from '@/lib/sdk'
import { findParameterWarnings } from './parameter-warnings'

// From text, so that no compiler or formatter rewrites the parameters.
const warningsOf = (parts: string) => findParameterWarnings(new Function(`return { ${parts} }`)() as Eval)

it.each([
  'check: (output, expected) => output === expected',
  'check: output => output === "yes"',
  'check: async output => output === "yes"',
  'async check(output) { return output === "yes" }',
  'check: (/* the answer */ output) => true',
  'assertions: function named( output , assert) {}',
])('warns of a Verifier that expects the answer alone: %s', (code) => {
  expect(warningsOf(`verifiers: [{ name: 'right', ${code} }]`)).toEqual([
    expect.stringMatching(/^The Verifier "right" .* `output`.* `\({ output, task }\)`/),
  ])
})

it.each([
  'check: ({ output }) => String(output) === "yes"',
  'check: evidence => grade(output)',
  'check: () => grade(output)',
  'check: (outputs) => true',
  'check: ((output) => true).bind(null)',
  'human: "Grade it"',
])('says nothing of %s', (code) => {
  expect(warningsOf(`verifiers: [{ name: 'right', ${code} }]`)).toEqual([])
})

it('warns of a Harness, a reset and an action', () => {
  const environment =
    'reset: (task) => {}, actions: { add: { run(state, args) {} }, ok: { run(args, state) {} } }'
  expect(
    warningsOf(`agents: [{ name: 'a', harness: (input) => input }], environment: { ${environment} }`),
  ).toEqual([
    expect.stringMatching(/^The Harness of "a" .* Write `\({ input }\)`/),
    expect.stringMatching(/^The Environment's `reset` .* Write `\(state, task\)`/),
    expect.stringMatching(/^The action "add" .* Write `\(args, state\)`/),
  ])
})
