import type {
  Candidate,
  Content,
  FinishReason,
  GenerateContentResponse,
  GenerationConfig,
  Part,
  Tool,
} from '@google/genai'
import { argumentText, type Call, halves, newId, type Protocol, Refusal, textOf } from './protocol'
import { geminiSchemaFault } from './schema-rules'
import type { Conversation } from './script'

// Error texts are those that users quote from the live API.

interface Body {
  contents: Content[]
  systemInstruction?: Content
  tools?: Tool[]
  generationConfig?: GenerationConfig
}
/** The SDK's class adds getters, and its enums are plain text on the wire. */
type Reply = Pick<GenerateContentResponse, 'usageMetadata' | 'modelVersion' | 'responseId'> & {
  candidates: (Omit<Candidate, 'finishReason'> & { finishReason?: `${FinishReason}` })[]
}

/** From Gemini 3 on, a call needs its signature back (ai.google.dev/gemini-api/docs/thought-signatures). */
const MODELS: Record<string, { signs: boolean }> = {
  'gemini-2.5-flash': { signs: false },
  'gemini-3.5-flash': { signs: true },
}
/** Google takes this in place of a signature, and the reasoning is then lost. */
const NO_SIGNATURE = 'skip_thought_signature_validator'

const STATUSES: Record<number, string> = {
  400: 'INVALID_ARGUMENT',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  429: 'RESOURCE_EXHAUSTED',
  503: 'UNAVAILABLE',
  504: 'DEADLINE_EXCEEDED',
}

function errorBody(code: number, message: string, reason?: string) {
  const details = reason && [
    { '@type': 'type.googleapis.com/google.rpc.ErrorInfo', reason, domain: 'googleapis.com' },
  ]
  return { error: { code, message, status: STATUSES[code] ?? 'INTERNAL', details } }
}

function refuse(message: string, status = 400, reason?: string): never {
  throw new Refusal(status, errorBody(status, message, reason))
}

function checkSchema(schema: unknown, place: string) {
  const fault = geminiSchemaFault(schema, place)
  if (fault) refuse(fault)
}

const partsWith = (field: keyof Part, content?: Content) =>
  content?.parts?.filter((part) => part[field]) ?? []

function readContents(contents: Content[], conversation: Conversation) {
  for (const [index, content] of contents.entries()) {
    const results = partsWith('functionResponse', content)
    if (results.length && !partsWith('functionCall', contents[index - 1]).length) {
      refuse('Please ensure that function response turn comes immediately after a function call turn.')
    }
    const calls = partsWith('functionCall', content)
    if (calls.length && calls.length !== partsWith('functionResponse', contents[index + 1]).length) {
      refuse(
        'Please ensure that the number of function response parts is equal to the number of function call parts of the function call turn.',
      )
    }
    const text = textOf(content.parts?.filter(({ thought }) => !thought))
    if (text) conversation[content.role === 'model' ? 'assistantTexts' : 'userTexts'].push(text)
    for (const { inlineData, fileData, functionResponse } of content.parts ?? []) {
      if (inlineData) conversation.media.push(`data:${inlineData.mimeType};base64,${inlineData.data}`)
      if (fileData) conversation.media.push(fileData.fileUri ?? '')
      if (!functionResponse) continue
      // A result has to be an object, so clients wrap text: Google's as `output`, the AI SDK as `content`.
      const { name = '', response } = functionResponse
      const output = response?.output ?? response?.content ?? response
      conversation.toolResults.push({
        name,
        output: typeof output === 'string' ? output : JSON.stringify(output),
      })
    }
  }
}

const frame = (data: object) => `data: ${JSON.stringify(data)}\r\n\r\n`

export function gemini(): Protocol<Body> {
  const signatures = new Set<string>()
  const signedCallIds = new Set<string | undefined>()

  /** Only the first call of each step is signed, and only the steps since the user last spoke are checked. */
  function checkSignatures({ body: { contents }, allowLostReasoning }: Call<Body>) {
    const lastQuestion = contents.findLastIndex(
      (content) => content.role !== 'model' && partsWith('text', content).length > 0,
    )
    for (const [index, content] of contents.entries()) {
      const [first] = partsWith('functionCall', content)
      if (!first || index < lastQuestion) continue
      const { thoughtSignature, functionCall } = first
      const isLost =
        thoughtSignature === NO_SIGNATURE && signedCallIds.has(functionCall?.id) && !allowLostReasoning
      if (!thoughtSignature || isLost) {
        refuse(
          `Function call is missing a thought_signature in functionCall parts. This is required for tools to work correctly, and missing thought_signature may lead to degraded model performance. Additional data, function call \`default_api:${functionCall?.name}\` , position ${index + 1}. Please refer to https://ai.google.dev/gemini-api/docs/thought-signatures for more details.`,
        )
      }
      if (thoughtSignature !== NO_SIGNATURE && !signatures.has(thoughtSignature))
        refuse('Corrupted thought signature.')
    }
  }

  return {
    errorBody,
    errorFrame: frame(errorBody(503, 'The model is overloaded. Please try again later.')),

    read(call, conversation) {
      const { url, headers, key, body, model } = call
      if ((headers['x-goog-api-key'] ?? url.searchParams.get('key')) !== key) {
        refuse('API key not valid. Please pass a valid API key.', 400, 'API_KEY_INVALID')
      }
      const { signs } =
        MODELS[model] ??
        refuse(
          `models/${model} is not found for API version v1beta, or is not supported for generateContent. Call ModelService.ListModels to see the list of available models and their supported methods.`,
          404,
        )
      readContents(body.contents, conversation)
      if (signs) checkSignatures(call)
      if (body.systemInstruction) conversation.system.push(textOf(body.systemInstruction.parts))
      for (const [index, { functionDeclarations = [] }] of (body.tools ?? []).entries()) {
        for (const [
          place,
          { name = '', parameters, parametersJsonSchema },
        ] of functionDeclarations.entries()) {
          checkSchema(parameters, `tools[${index}].function_declarations[${place}].parameters`)
          conversation.tools.push({ name, schema: parameters ?? parametersJsonSchema })
        }
      }
      const { responseSchema, responseJsonSchema } = body.generationConfig ?? {}
      checkSchema(responseSchema, 'generation_config.response_schema')
      conversation.schema = responseSchema ?? responseJsonSchema
    },

    write({ body: request, model }, { parts: scripted, usage, ending }) {
      const signs = MODELS[model]?.signs
      const parts = scripted.flatMap((part): Part[] => {
        if ('text' in part) return [{ text: part.text }]
        if ('call' in part) {
          const id = signs ? newId('') : undefined
          return [{ functionCall: { id, name: part.call, args: JSON.parse(argumentText(part.args)) } }]
        }
        return request.generationConfig?.thinkingConfig?.includeThoughts
          ? [{ text: part.reasoning, thought: true }]
          : []
      })
      const signed = parts.find(({ functionCall }) => functionCall) ?? parts.at(-1)
      if (signs && signed) {
        signed.thoughtSignature = btoa(newId('sig1'))
        signatures.add(signed.thoughtSignature)
        if (signed.functionCall) signedCallIds.add(signed.functionCall.id)
      }

      const head = { modelVersion: model, responseId: newId('') }
      const finishReason =
        ending === 'cut-off'
          ? 'MAX_TOKENS'
          : ending === 'refusal' || ending === 'filtered'
            ? 'SAFETY'
            : 'STOP'
      const last = (parts: Part[]): Reply => ({
        candidates: [
          { index: 0, content: parts.length ? { role: 'model', parts } : undefined, finishReason },
        ],
        // Thoughts are counted apart from the candidates, and a count of zero is left out.
        usageMetadata: usage
          ? {
              promptTokenCount: usage.input,
              cachedContentTokenCount: usage.cached || undefined,
              candidatesTokenCount: usage.output - usage.reasoning || undefined,
              thoughtsTokenCount: usage.reasoning || undefined,
              totalTokenCount: usage.input + usage.output,
            }
          : undefined,
        ...head,
      })
      // Text comes in pieces, and its signature in an empty piece of its own. A call comes whole.
      const pieces = parts.flatMap(({ thoughtSignature, ...part }): Part[] =>
        part.text === undefined
          ? [{ ...part, thoughtSignature }]
          : [
              ...halves(part.text).map((text) => ({ ...part, text })),
              ...(thoughtSignature ? [{ text: '', thoughtSignature }] : []),
            ],
      )
      const chunks = pieces.slice(0, -1).map((part): Reply => ({
        candidates: [{ index: 0, content: { role: 'model', parts: [part] } }],
        usageMetadata: usage ? { promptTokenCount: usage.input, totalTokenCount: usage.input } : undefined,
        ...head,
      }))
      return { body: last(parts), frames: [...chunks, last(pieces.slice(-1))].map(frame) }
    },
  }
}
