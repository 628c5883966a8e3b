import { z } from 'zod'
import type { Awaitable } from '@/lib/contracts/awaitable'
import type { GivenTask } from '@/lib/contracts/task'
import type { CheckResult, CodeCheck, Evidence } from '@/lib/contracts/verifier'
import { assertShape } from '@/lib/runner/load/issues'
import { withoutKnownSecrets } from '@/lib/runner/models/keys'
import { BUILT_IN, type BuiltIn, isLiteralObject } from '@/lib/runner/verifiers/built-in'
import { argumentsFor, needsTask, refuseBadArguments, type Shape } from './arguments'

const MAX_SUBJECT_LENGTH = 30
const VERIFIER_SETTINGS = ['name', 'weight', 'minimum', 'onlyTagged']

interface Definition<Types extends Shape> {
  kind: string
  /** It is in the pin. Raise it whenever the same evidence could get another score. */
  version: number
  /** The first of them may be given before the options. */
  arguments: Types
  /** The argument that tells two of this kind apart, and so goes in the default name where it is text. */
  namedBy?: keyof Types & string
  /** An object in the first place is the first argument. Otherwise it is the options. */
  takesObject?: true
  minimum?: number
  /** Throws where no answer could be scored with these arguments, though each has its type. */
  vet?(given: z.output<z.ZodObject<Types>>): unknown
  run(evidence: Evidence, given: z.output<z.ZodObject<Types>>): Awaitable<CheckResult>
}

/** Such as `not-contains-refund`. */
export function defaultNameOf(kind: string, subject: unknown): string {
  const text = typeof subject === 'string' ? withoutKnownSecrets(subject).toLowerCase() : ''
  const words =
    [...text]
      .slice(0, MAX_SUBJECT_LENGTH)
      .join('')
      .match(/[\p{L}\p{N}_]+/gu) ?? []
  return [kind.replace(/[A-Z]/g, '-$&').toLowerCase(), ...words].join('-')
}

export function defineCheck<Types extends Shape>(
  definition: Definition<Types>,
): (first?: unknown, options?: object) => CodeCheck {
  const { kind, version, arguments: shape, namedBy = 'field', takesObject } = definition
  const keys = [...Object.keys(shape), ...VERIFIER_SETTINGS]
  const optionsSchema = z.strictObject(Object.fromEntries(keys.map((key) => [key, z.unknown().optional()])))

  return (first, second) => {
    const startsWithOptions = !takesObject && isLiteralObject(first) && second === undefined
    const options = startsWithOptions ? first : (second ?? {})
    assertShape(optionsSchema, options, `checks.${kind}`)
    const { name, weight, minimum = definition.minimum, onlyTagged, ...rest } = options as Partial<CodeCheck>
    const given: Record<string, unknown> =
      startsWithOptions || first === undefined ? rest : { ...rest, [keys[0]!]: first }
    refuseBadArguments(kind, shape, given)

    const vet = async (task: GivenTask): Promise<z.output<z.ZodObject<Types>>> => {
      const values = argumentsFor(shape, given, task)
      await definition.vet?.(values)
      return values
    }
    const check: CodeCheck['check'] = async (evidence) => definition.run(evidence, await vet(evidence.task))
    const defaultName = defaultNameOf(kind, given[namedBy] ?? given.field)
    const builtIn: BuiltIn = {
      kind,
      version,
      arguments: given,
      defaultName,
      body: check,
      vet,
      needsTask: needsTask(shape, given),
    }
    return { name: name ?? defaultName, weight, minimum, onlyTagged, check, [BUILT_IN]: builtIn }
  }
}
