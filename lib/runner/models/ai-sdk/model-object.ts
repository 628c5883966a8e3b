import {
  APICallError,
  type LanguageModelV3,
  type LanguageModelV3CallOptions,
  type LanguageModelV3Prompt,
} from '@ai-sdk/provider'
import type { AiSdkModel, ModelSettings } from '@/lib/contracts/agent'
import { messageOf } from '@/lib/domain/errors'
import { fieldsOf, parseJsonOrNull } from '@/lib/values/json'
import { slowAnswer } from '../exchange'
import { failureOfResponse } from '../failed-response'
import { unrecorded } from '../global-fetch'
import { type CallRequest, ModelFailure, nameOfModel } from '../model'
import { unlessAborted } from '../unless-aborted'
import { toCallOptions } from './call-options'
import { toPrompt } from './prompt'
import type { OptionsFamily } from './reasoning'
import { answerOfResult, completeAnswer, type SdkAnswer } from './result'

const KEY_ADVICE = "The key was refused: check the one that the model object's provider was given."

/** Vertex AI's and Bedrock's own packages for Claude and Gemini read the same options as the makers'. */
function familyOf({ provider }: AiSdkModel): OptionsFamily | null {
  if (provider.includes('anthropic')) return 'anthropic'
  if (provider.startsWith('google')) return 'google'
  return /^(openai|azure)\b/.test(provider) ? 'openai' : null
}

/** AI SDK 7 tags a file's data with its kind. */
function withTaggedFiles(prompt: LanguageModelV3Prompt): LanguageModelV3Prompt {
  return prompt.map((message) => {
    if (message.role !== 'user') return message
    const content = message.content.map((part) => {
      if (part.type !== 'file') return part
      const { data } = part
      return {
        ...part,
        data: (data instanceof URL ? { type: 'url', url: data } : { type: 'data', data }) as never,
      }
    })
    return { ...message, content }
  })
}

function failureOf(error: unknown, name: string): ModelFailure {
  if (APICallError.isInstance(error)) {
    const { statusCode: status, responseHeaders: headers = {}, responseBody } = error
    if (status === undefined)
      return new ModelFailure(
        'provider_unavailable',
        `${name} could not be reached: ${error.message}`,
        null,
        null,
      )
    const body = typeof responseBody === 'string' && status >= 300 ? responseBody : error.message
    return failureOfResponse({ status, headers, body }, parseJsonOrNull(body), {
      name,
      keyAdvice: KEY_ADVICE,
    })
  }
  // Vercel's AI Gateway has errors of its own.
  const { statusCode: status } = fieldsOf(error)
  if (typeof status === 'number')
    return failureOfResponse({ status, headers: {}, body: messageOf(error) }, null, {
      name,
      keyAdvice: KEY_ADVICE,
    })
  const lacksKey = error instanceof Error && /^AI_Load(APIKey|Setting)Error$/.test(error.name)
  return new ModelFailure(
    lacksKey ? 'authentication' : 'invalid_request',
    `${name} failed: ${messageOf(error)}`,
    null,
    null,
  )
}

/** One call of a model that the author made with an AI SDK package. It sends the request itself. */
export async function callModelObject(
  model: AiSdkModel,
  request: CallRequest,
  { timeoutSeconds = request.defaultTimeoutSeconds }: Pick<ModelSettings, 'timeoutSeconds'>,
  signal: AbortSignal,
): Promise<SdkAnswer> {
  const name = nameOfModel(model)
  // From AI SDK 7 on, every package takes `reasoning` itself.
  const isV4 = model.specificationVersion === 'v4'
  const prompt = toPrompt(request.messages)
  const { options, warnings } = toCallOptions(
    {
      ...request,
      ...(isV4 && { reasoning: undefined }),
      unsent: [...(request.unsent ?? []), ...Object.keys(request.extraBody ?? {})],
    },
    isV4 ? withTaggedFiles(prompt) : prompt,
    { modelId: model.modelId, family: familyOf(model) },
  )
  const timeout = timeoutSeconds ? AbortSignal.timeout(timeoutSeconds * 1000) : null
  const abortSignal = timeout ? AbortSignal.any([signal, timeout]) : signal
  const sent: LanguageModelV3CallOptions = {
    ...options,
    abortSignal,
    ...(isV4 && { reasoning: request.reasoning }),
  }
  try {
    // A model that ignores the signal must not keep its Trial open.
    const result = await unlessAborted(
      async () => unrecorded(() => (model as LanguageModelV3).doGenerate(sent)),
      abortSignal,
    )
    return completeAnswer(answerOfResult(result), result, warnings)
  } catch (error) {
    signal.throwIfAborted()
    throw timeoutSeconds && timeout?.aborted ? slowAnswer(name, timeoutSeconds) : failureOf(error, name)
  }
}
