import { z } from 'zod'
import { describeIssues } from '@/lib/runner/load/issues'
import { isLiteralObject } from '@/lib/runner/verifiers/built-in'
import { quote } from '@/lib/runner/verifiers/mismatch'
import { valueAt } from '@/lib/values/field-path'
import { fieldsOf, stringifyJson } from '@/lib/values/json'
import { describeAnswer, failure, isAsExpected, LENIENCY, readJson, readJsonInBlock } from './answer'
import { defineCheck } from './define'

const MAX_LISTED_FIELDS = 5

/** By its interface, since the author's zod may be another copy than ours. */
function isZodSchema(value: unknown): value is z.ZodType {
  return typeof fieldsOf(value).safeParseAsync === 'function'
}

async function findMisfits(
  schema: z.ZodType | Record<string, unknown>,
  data: unknown,
): Promise<string | null> {
  if (!isZodSchema(schema)) return (await import('./json-schema')).findMisfits(schema, data)
  const { error } = await schema.safeParseAsync(data)
  return error ? describeIssues(error.issues) : null
}

export const json = defineCheck({
  kind: 'json',
  version: 1,
  arguments: {},
  run({ output }) {
    if (readJson(output) !== undefined) return { score: true }
    return failure(
      readJsonInBlock(output) === undefined ? 'JSON' : 'JSON with no code block around it',
      output,
    )
  },
})

export const schema = defineCheck({
  kind: 'schema',
  version: 2,
  arguments: {
    expected: z.custom<z.ZodType | Record<string, unknown>>(
      (value) => isZodSchema(value) || isLiteralObject(value),
      'expected a zod schema or a JSON Schema',
    ),
  },
  takesObject: true,
  vet: async ({ expected }) => isZodSchema(expected) || (await import('./json-schema')).validatorOf(expected),
  async run({ output }, { expected }) {
    const data = readJsonInBlock(output)
    if (data === undefined) return failure('JSON', output)
    // Neither kind of schema takes a bigint for a number.
    const misfits = await findMisfits(expected, JSON.parse(stringifyJson(data)))
    if (misfits === null) return { score: true }
    return {
      score: false,
      feedback: `The answer does not fit the schema: ${misfits}.`,
      evidence: [`The answer was ${describeAnswer(output)}.`],
    }
  },
})

export const fields = defineCheck({
  kind: 'fields',
  version: 2,
  arguments: {
    only: z.array(z.string()).min(1).optional(),
    expected: z
      .record(z.string(), z.unknown())
      .refine((value) => Object.keys(value).length > 0, 'it has no fields'),
    ...LENIENCY,
  },
  vet({ expected, only = [] }) {
    const lacking = only.find((path) => valueAt(expected, path) === undefined)
    if (lacking !== undefined) throw new Error(`the answer key has no "${lacking}" to compare with.`)
  },
  run({ output }, { expected, only = Object.keys(expected), ...leniency }) {
    const data = readJsonInBlock(output)
    if (!isLiteralObject(data)) return failure(`JSON with ${quote(expected)}`, output)
    const differences = only.flatMap((path) => {
      const [wanted, got] = [valueAt(expected, path), valueAt(data, path)]
      if (isAsExpected(got, wanted, { ...leniency, isPartial: true })) return []
      return `Expected ${path} to be ${quote(wanted)}, but ${got === undefined ? 'it is missing' : `got ${quote(got)}`}.`
    })
    const rest = differences.splice(MAX_LISTED_FIELDS)
    return { score: differences.length === 0, feedback: differences.join(' '), evidence: rest }
  },
})
