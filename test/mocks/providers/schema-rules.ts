import type { Schema as GeminiSchema } from '@google/genai'

// Each rule gives the provider's words for the first fault in a JSON schema, or undefined.

type Schema = Record<string, unknown>

function* subschemas(value: unknown, path: string[] = []): Generator<[Schema, string[]]> {
  if (typeof value !== 'object' || value === null) return
  const schema = value as Schema
  yield [schema, path]
  yield* subschemas(schema.items, [...path, 'items'])
  for (const keyword of ['properties', '$defs', 'definitions', 'anyOf', 'oneOf', 'allOf']) {
    for (const [name, child] of Object.entries(schema[keyword] ?? {})) {
      yield* subschemas(child, [...path, keyword, name])
    }
  }
}

const isObject = (schema: Schema) => [schema.type].flat().includes('object')

// From src/lib/transform.ts in the openai package.
const NOT_IN_OPENAI = `allOf oneOf not if then else contains minContains maxContains contentEncoding
  contentMediaType dependentRequired dependentSchemas dependencies minProperties maxProperties
  patternProperties prefixItems propertyNames unevaluatedItems unevaluatedProperties uniqueItems`.split(/\s+/)

export function openaiStrictFault(root: unknown): string | undefined {
  const type = (root as Schema | undefined)?.type ?? 'None'
  if (type !== 'object') return `schema must be a JSON Schema of 'type: "object"', got 'type: "${type}"'.`
  for (const [schema, path] of subschemas(root)) {
    const at = `In context=(${path.map((name) => `'${name}'`).join(', ')}),`
    const keyword = NOT_IN_OPENAI.find((name) => name in schema)
    if (keyword) return `${at} '${keyword}' is not permitted.`
    if (!isObject(schema)) continue
    if (schema.additionalProperties !== false) {
      return `${at} 'additionalProperties' is required to be supplied and to be false.`
    }
    const required = (schema.required ?? []) as string[]
    const missing = Object.keys(schema.properties ?? {}).find((name) => !required.includes(name))
    if (missing) {
      return `${at} 'required' is required to be supplied and to be an array including every key in properties. Missing '${missing}'.`
    }
  }
}

// From platform.claude.com/docs/en/build-with-claude/structured-outputs/schema-rules.
const NOT_IN_ANTHROPIC = `exclusiveMaximum exclusiveMinimum maximum minimum multipleOf maxLength minLength
  maxItems uniqueItems contains oneOf not`.split(/\s+/)

export function anthropicStrictFault(root: unknown): string | undefined {
  for (const [schema] of subschemas(root)) {
    const at = `For '${schema.type ?? 'anyOf'}' type,`
    const found = NOT_IN_ANTHROPIC.filter((name) => name in schema)
    if (Number(schema.minItems) > 1) found.push('minItems')
    if (schema.anyOf) found.push(...['type', 'properties'].filter((name) => name in schema))
    if (found.length > 1) return `${at} properties ${found.join(', ')} are not supported`
    if (found.length === 1) return `${at} property '${found[0]}' is not supported`
    if (isObject(schema) && schema.additionalProperties !== false) {
      return `${at} 'additionalProperties' must be explicitly set to false`
    }
  }
}

// The fields of `Schema` in @google/genai, which is a protobuf message and no JSON Schema.
const IN_GEMINI: string[] = [
  ...(['type', 'format', 'title', 'description', 'nullable', 'enum', 'default', 'example', 'anyOf'] as const),
  ...(['items', 'minItems', 'maxItems', 'minLength', 'maxLength', 'pattern', 'minimum', 'maximum'] as const),
  ...(['properties', 'required', 'minProperties', 'maxProperties', 'propertyOrdering'] as const),
] satisfies (keyof GeminiSchema)[]

export function geminiSchemaFault(root: unknown, place: string): string | undefined {
  for (const [schema, path] of subschemas(root)) {
    const unknownName = (name: string) =>
      `Invalid JSON payload received. Unknown name "${name}" at '${[place, ...path].join('.')}':`
    const keyword = Object.keys(schema).find((name) => !IN_GEMINI.includes(name))
    if (keyword) return `${unknownName(keyword)} Cannot find field.`
    const list = ['type', 'items'].find((name) => Array.isArray(schema[name]))
    if (list) return `${unknownName(list)} Proto field is not repeating, cannot start list.`
  }
}
