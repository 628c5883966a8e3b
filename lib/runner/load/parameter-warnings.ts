import type { Eval } from '@/lib/sdk/eval'

/** Of `name => …`, `(name, …) => …`, a function or a method. A destructured parameter has none. */
const FIRST_PARAMETER = /^(?:async\s+)?(\w+)\s*=>|^[^(]*\(\s*(\w+)\s*[,)]/

interface Signature {
  /** Names for a first parameter that show its author expects something else there. */
  slips: RegExp
  given: string
  example: string
}

const VERIFIER: Signature = {
  slips: /^_?(output|answer|actual|response|reply|completion|task|state)$/,
  given: 'all of the evidence',
  example: '({ output, task })',
}
const HARNESS: Signature = {
  slips: /^_?(input|prompt|question|message|text)$/,
  given: 'all of its context',
  example: '({ input })',
}
const ACTION: Signature = { slips: /^_?state$/, given: "the action's arguments", example: '(args, state)' }
const RESET: Signature = { slips: /^_?task$/, given: 'the state', example: '(state, task)' }

function describeSlip(subject: string, code: unknown, { slips, given, example }: Signature): string[] {
  const [, bare, listed] = (typeof code === 'function' && FIRST_PARAMETER.exec(String(code))) || []
  const name = bare ?? listed
  if (name === undefined || !slips.test(name)) return []
  return [
    `${subject} calls its first parameter \`${name}\`, but is given ${given} there, so its scores may be wrong. ` +
      `Write \`${example}\`.`,
  ]
}

/**
 * Other tools pass these functions their values in another order. Eval files run without a type check, so such a
 * function would score 0 and raise no error. A name proves nothing, which is why these are only warnings.
 */
export function findParameterWarnings({ agents = [], verifiers = [], environment }: Eval): string[] {
  return [
    ...agents.flatMap(({ name, harness }) => describeSlip(`The Harness of "${name}"`, harness, HARNESS)),
    ...verifiers.flatMap((verifier) => {
      const { check, assertions } = { check: undefined, assertions: undefined, ...verifier }
      return describeSlip(`The Verifier "${verifier.name}"`, check ?? assertions, VERIFIER)
    }),
    ...describeSlip("The Environment's `reset`", environment?.reset, RESET),
    ...Object.entries(environment?.actions ?? {}).flatMap(([name, { run }]) =>
      describeSlip(`The action "${name}"`, run, ACTION),
    ),
  ]
}
