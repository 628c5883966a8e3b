import Ajv, { type ErrorObject, type ValidateFunction } from 'ajv'
import Ajv2020 from 'ajv/dist/2020.js'
import addFormats from 'ajv-formats'
import { messageOf } from '@/lib/domain/errors'
import { stringifyJson } from '@/lib/values/json'

const MAX_ERRORS = 5
/** OpenAPI, Pydantic and Gemini write these, and they rule nothing out. */
const ANNOTATIONS = ['example', 'discriminator', 'propertyOrdering']
/** An unknown keyword stays an error, or a schema with a misspelt `required` would pass every answer. */
const OPTIONS = {
  keywords: ANNOTATIONS,
  allErrors: true,
  addUsedSchema: false,
  strictTypes: false,
  strictTuples: false,
}

const drafts = { older: addFormats(new Ajv(OPTIONS)), newer: addFormats(new Ajv2020(OPTIONS)) }
/** By their text, since each Task gives its own copy of a schema. */
const compiled = new Map<string, ValidateFunction>()

function compile(schema: Record<string, unknown>): ValidateFunction {
  const { $schema, ...rest } = schema
  try {
    return drafts[/draft-0\d/.test(String($schema)) ? 'older' : 'newer'].compile(rest)
  } catch (error) {
    throw new Error(`its JSON Schema is not valid: ${messageOf(error)}`)
  }
}

function describeError({ instancePath, message, params }: ErrorObject): string {
  const place = instancePath.slice(1).replaceAll('/', '.') || 'it'
  const detail: unknown = params.allowedValues ?? params.allowedValue ?? params.additionalProperty
  return `${place} ${message}${detail === undefined ? '' : ` (${stringifyJson(detail)})`}`
}

/** Throws where the schema is not valid. */
export function validatorOf(schema: Record<string, unknown>): ValidateFunction {
  const text = stringifyJson(schema)
  const validate = compiled.get(text) ?? compile(JSON.parse(text))
  compiled.set(text, validate)
  return validate
}

/** Null where the data fits. */
export function findMisfits(schema: Record<string, unknown>, data: unknown): string | null {
  const validate = validatorOf(schema)
  if (validate(data)) return null
  return validate.errors!.slice(0, MAX_ERRORS).map(describeError).join('; ')
}
