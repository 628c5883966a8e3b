import type {
  JSONObject,
  LanguageModelV3CallOptions,
  LanguageModelV3Prompt,
  SharedV3Warning,
} from '@ai-sdk/provider'
import { fieldsOf, isPlainObject } from '@/lib/values/json'
import type { CallRequest } from '../model'
import { unsent } from '../warnings'
import { type OptionsFamily, reasoningOptions } from './reasoning'

/** What a request is written for. */
export interface Target {
  modelId: string
  /** Null where we do not know which options it reads. */
  family: OptionsFamily | null
  /** Options of that family that every call gets, unless it has its own. */
  defaults?: JSONObject
}

const NOT_IN_STRICT_MODE = [
  'allOf',
  'oneOf',
  'not',
  'if',
  'patternProperties',
  'dependentRequired',
  'propertyNames',
  'prefixItems',
]

/** OpenAI holds a reply to a schema only in strict mode, and refuses a schema that is not fit for that. */
function fitsStrictMode(schema: unknown): boolean {
  if (!isPlainObject(schema) || NOT_IN_STRICT_MODE.some((keyword) => keyword in schema)) return false
  const { type, properties, required, additionalProperties, items, anyOf, $defs, $ref } = schema
  if (!(type ?? anyOf ?? $ref)) return false
  const isClosed =
    additionalProperties === false &&
    Object.keys(fieldsOf(properties)).every((name) => Array.isArray(required) && required.includes(name))
  const inner = [
    items ?? [],
    anyOf ?? [],
    Object.values({ ...fieldsOf(properties), ...fieldsOf($defs) }),
  ].flat()
  return (isClosed || ![type].flat().includes('object')) && inner.every(fitsStrictMode)
}

function ownOptions(request: CallRequest, target: Target, warnings: SharedV3Warning[]): JSONObject {
  const { reasoning, json } = request
  const { family, modelId, defaults } = target
  if (reasoning && !family) warnings.push(unsent('reasoning', 'set it on the model object.'))
  return {
    ...(family === 'openai' &&
      json && { strictJsonSchema: fieldsOf(json).type === 'object' && fitsStrictMode(json) }),
    ...defaults,
    ...(reasoning && family && reasoningOptions(family, reasoning, modelId, warnings)),
  }
}

/** A request as a provider's package takes it, with a warning for each setting that it leaves out. */
export function toCallOptions(
  request: CallRequest,
  prompt: LanguageModelV3Prompt,
  target: Target,
): { options: LanguageModelV3CallOptions; warnings: SharedV3Warning[] } {
  const {
    tools = [],
    toolChoice,
    json,
    temperature,
    maxOutputTokens,
    topP,
    stopSequences,
    sdkOptions,
  } = request
  const { family } = target
  const warnings = (request.unsent ?? []).map((name) => unsent(name))
  const { providerOptions: given = {}, ...rare } = sdkOptions ?? {}
  const own = Object.assign(ownOptions(request, target, warnings), family && given[family])
  // Anthropic has no JSON mode without a schema.
  const asksInWords = json === true && family === 'anthropic'
  const options: LanguageModelV3CallOptions = {
    prompt: asksInWords
      ? [{ role: 'system', content: 'Reply with JSON and nothing else.' }, ...prompt]
      : prompt,
    temperature,
    maxOutputTokens,
    topP,
    stopSequences: stopSequences && [...stopSequences],
    responseFormat:
      json && !asksInWords ? { type: 'json', schema: json === true ? undefined : json } : undefined,
    // A package validates its options at each call, even when they are empty.
    providerOptions:
      family && Object.keys(own).length > 0 ? Object.assign({}, given, { [family]: own }) : given,
    ...rare,
  }
  if (tools.length > 0) {
    options.tools = tools.map(({ name, description, parameters }) => {
      return { type: 'function', name, description, inputSchema: parameters }
    })
    options.toolChoice =
      typeof toolChoice === 'object'
        ? { type: 'tool', toolName: toolChoice.name }
        : toolChoice && { type: toolChoice }
  }
  return { options, warnings }
}
