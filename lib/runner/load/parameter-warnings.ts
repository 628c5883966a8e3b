import { parseExpression } from '@babel/parser'
import type { Function as FunctionNode, ObjectExpression } from '@babel/types'
import type { Eval } from '@/lib/contracts/eval'

interface Signature {
  /** Names for a first parameter that show its author expects something else there. */
  wrongNames: string[]
  given: string
  example: string
}

const VERIFIER: Signature = {
  wrongNames: ['output', 'answer', 'actual', 'response', 'reply', 'completion', 'task', 'state'],
  given: 'all of the evidence',
  example: '({ output, task })',
}
const HARNESS: Signature = {
  wrongNames: ['input', 'prompt', 'question', 'message', 'text'],
  given: 'all of its context',
  example: '({ input })',
}
const ACTION: Signature = { wrongNames: ['state'], given: "the action's arguments", example: '(args, state)' }
const RESET: Signature = { wrongNames: ['task'], given: 'the state', example: '(state, task)' }

/** Null for a destructured parameter, and for a function that shows no source, such as a bound one. */
function nameOfFirstParameter(code: unknown): string | null {
  if (typeof code !== 'function') return null
  // The source of a method parses only as a member of an object.
  for (const source of [`{ value: ${code} }`, `{ ${code} }`]) {
    try {
      const [member] = (parseExpression(source) as ObjectExpression).properties
      const [first] = ((member?.type === 'ObjectProperty' ? member.value : member) as FunctionNode).params
      return first?.type === 'Identifier' ? first.name : null
    } catch {
      continue
    }
  }
  return null
}

function warningsFor(subject: string, code: unknown, { wrongNames, given, example }: Signature): string[] {
  const name = nameOfFirstParameter(code)
  if (name === null || !wrongNames.includes(name.replace(/^_/, ''))) return []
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
    ...agents.flatMap(({ name, harness }) => warningsFor(`The Harness of "${name}"`, harness, HARNESS)),
    ...verifiers.flatMap((verifier) => {
      const { check, assertions } = { check: undefined, assertions: undefined, ...verifier }
      return warningsFor(`The Verifier "${verifier.name}"`, check ?? assertions, VERIFIER)
    }),
    ...warningsFor("The Environment's `reset`", environment?.reset, RESET),
    ...Object.entries(environment?.actions ?? {}).flatMap(([name, { run }]) =>
      warningsFor(`The action "${name}"`, run, ACTION),
    ),
  ]
}
