import type { JSONObject, LanguageModelV3, LanguageModelV3CallOptions } from '@ai-sdk/provider'
import type { ModelSettings } from '@/lib/contracts/agent'
import { messageOf } from '@/lib/domain/errors'
import { fieldsOf, objectsIn, stringifyJson, withoutNulls } from '@/lib/values/json'
import type { Answer, Fields } from '@/lib/wire/protocol'
import { readAnswer } from '../exchange'
import { postJson } from '../http'
import { type CallRequest, ModelFailure } from '../model'
import { isOpenAiModel, KEY_HEADERS, type Route, withExtraFields } from '../providers'
import { unsent } from '../warnings'
import { toCallOptions, type Target } from './call-options'
import { toPrompt, withoutProviderParts } from './prompt'
import { answerOfResult, completeAnswer, type SdkAnswer } from './result'

/** A package writes its path after this, and we put it after the route's own. It gets no address and no key. */
const BASE_URL = 'https://route.invalid'
const PACKAGE_SETTINGS = { baseURL: BASE_URL, apiKey: 'none', fetch: sendForPackage as typeof fetch }

/** A package is made once with one `fetch`, so each call is told apart by a header, which goes no further. */
const CALL_HEADER = 'x-call'
let callsMade = 0
/** Not a Map, whose old tables would keep each finished call until a full garbage collection. */
const senders: Record<string, (path: string, init: RequestInit) => Promise<Response>> = Object.create(null)

function sendForPackage(url: string, init: RequestInit): Promise<Response> {
  return senders[(init.headers as Record<string, string>)[CALL_HEADER]!]!(url.slice(BASE_URL.length), init)
}

/** The Messages API insists on a limit. The package knows Claude's, and would give any other model 4,096. */
const LIMIT_OF_OTHER_MODELS = 32_000

interface Package extends Pick<Target, 'family' | 'defaults'> {
  model: LanguageModelV3
  adjust?(options: LanguageModelV3CallOptions): LanguageModelV3CallOptions
}

/** Each is several megabytes, so only the one in use is loaded. */
async function load(
  { protocol, provider, modelId }: Route,
  { reasoning, extraBody = {} }: ModelSettings,
): Promise<Package> {
  if (protocol.name === 'anthropic-messages') {
    const { createAnthropic } = await import('@ai-sdk/anthropic')
    const limit = modelId.includes('claude-') ? undefined : LIMIT_OF_OTHER_MODELS
    return {
      family: 'anthropic',
      model: createAnthropic(PACKAGE_SETTINGS)(modelId),
      adjust: (options) => ({ ...options, maxOutputTokens: options.maxOutputTokens ?? limit }),
    }
  }
  if (protocol.name === 'gemini') {
    const { createGoogleGenerativeAI } = await import('@ai-sdk/google')
    return { family: 'google', model: createGoogleGenerativeAI(PACKAGE_SETTINGS)(modelId) }
  }
  if (protocol.name === 'openai-chat' && provider.id !== 'azure' && !isOpenAiModel(modelId)) {
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible')
    const compatible = createOpenAICompatible({
      ...PACKAGE_SETTINGS,
      name: 'openai',
      supportsStructuredOutputs: true,
    })
    return { family: 'openai', model: compatible(modelId) }
  }
  const openAi = (await import('@ai-sdk/openai')).createOpenAI(PACKAGE_SETTINGS)
  // The package knows a reasoning model by its name, which a deployment's does not tell.
  const defaults: JSONObject = reasoning && !isOpenAiModel(modelId) ? { forceReasoning: true } : {}
  // With its reasoning off such a model takes a temperature, which the package would leave out.
  if ((extraBody.reasoning_effort ?? fieldsOf(extraBody.reasoning).effort) === 'none')
    defaults.reasoningEffort = 'none'
  if (protocol.name === 'openai-chat') {
    const adjust: Package['adjust'] = ({ maxOutputTokens: maxCompletionTokens, ...options }) => {
      const { providerOptions } = options
      return { ...options, providerOptions: { openai: { maxCompletionTokens, ...providerOptions?.openai } } }
    }
    return { family: 'openai', model: openAi.chat(modelId), defaults, adjust }
  }
  return {
    family: 'openai',
    model: openAi.responses(modelId),
    // Nothing is kept at OpenAI, so reasoning comes encrypted and goes back so.
    defaults: { ...defaults, store: false },
    // Left to itself, this API makes every optional argument a required one.
    adjust: (options) => ({ ...options, tools: options.tools?.map((tool) => ({ ...tool, strict: false })) }),
  }
}

/**
 * A package refuses a whole reply over a missing `usage`, or a null in a block. Of a chat completion we
 * need nothing from it but its warnings about the request.
 */
function replyForPackage({ protocol }: Route, body: Fields): Fields {
  if (protocol.name === 'openai-chat') return { choices: [{ index: 0, message: {} }] }
  if (protocol.name === 'gemini') return body
  const usage = { input_tokens: 0, output_tokens: 0 }
  if (protocol.name === 'openai-responses') return { ...body, usage }
  return { ...body, type: 'message', usage, content: objectsIn(body.content).map(withoutNulls) }
}

/**
 * Calls a model through its provider's AI SDK package. The package writes the request and tells what must be sent
 * back with the next. The transport, and the reading of the raw reply, are ours.
 */
export async function loadProviderPackage(
  route: Route,
  settings: ModelSettings & { model: string },
): Promise<(request: CallRequest, signal: AbortSignal) => Promise<SdkAnswer>> {
  const { model, adjust = (options) => options, family, defaults } = await load(route, settings)
  const { protocol, endpoint, keyAdvice, modelId } = route
  const isChat = protocol.name === 'openai-chat'
  const name = settings.model

  /** Our messages are in chat's own shape, and go as they are, with fields that the package has no place for. */
  function bodyOf(written: string, request: CallRequest): string {
    const messages = isChat && { messages: request.messages.map(withoutProviderParts) }
    if (!messages && !request.extraBody && !settings.extraBody) return written
    const body = Object.assign(JSON.parse(written), messages)
    return stringifyJson(withExtraFields(withExtraFields(body, request.extraBody), settings.extraBody))
  }

  return async (request, signal) => {
    const answers: Answer[] = []
    const call = String((callsMade += 1))
    let isWritten = false
    senders[call] = async (path, init) => {
      isWritten = true
      const written = Object.entries(init.headers ?? {}).filter(
        ([header]) => header !== CALL_HEADER && !KEY_HEADERS.includes(header),
      )
      const headers = Object.assign(Object.fromEntries(written), route.keyHeader)
      const body = bodyOf(String(init.body), request)
      let raw: unknown
      const timeoutSeconds = settings.timeoutSeconds ?? request.defaultTimeoutSeconds
      answers.push(
        await readAnswer(
          {
            name,
            endpoint,
            keyAdvice,
            protocol,
            timeoutSeconds,
            send: (options) => postJson(route.urlOf(path), body, { headers, ...options }),
            onReply: (_reply, json) => (raw = json),
          },
          signal,
        ),
      )
      return new Response(stringifyJson(replyForPackage(route, fieldsOf(raw))))
    }

    try {
      const prompt = isChat ? [] : toPrompt(request.messages, { keepsOrder: family === 'openai' })
      const { options, warnings } = toCallOptions(request, prompt, { modelId, family, defaults })
      const others = Object.keys(request.sdkOptions?.providerOptions ?? {}).filter((key) => key !== family)
      warnings.push(...others.map((key) => unsent(`providerOptions.${key}`)))
      const result = await Promise.resolve(
        model.doGenerate({ headers: { [CALL_HEADER]: call }, ...adjust(options) }),
      ).catch((error: unknown) => {
        // A reply that we could read was paid for, whatever the package makes of it.
        if (answers.length === 1 && !(error instanceof ModelFailure) && !signal.aborted) return null
        throw error
      })
      const [raw] = answers as [Answer]
      // The package joins the replies that Gemini gives in several requests, and gets JSON from an older Claude as a tool call.
      const isRewritten =
        answers.length > 1 ||
        (request.json && family === 'anthropic' && !result?.content.some(({ type }) => type === 'tool-call'))
      if (!result || !isRewritten) return completeAnswer(raw, result, warnings)
      const joined = answerOfResult(result, { readsBody: false })
      const { usage, cacheWrites } = answers.length > 1 ? joined : raw
      return completeAnswer({ ...joined, model: raw.model, usage, cacheWrites }, result, warnings)
    } catch (error) {
      if (isWritten) throw error
      throw new ModelFailure(
        'invalid_request',
        `${name} cannot be sent this request: ${messageOf(error)}`,
        null,
        null,
      )
    } finally {
      delete senders[call]
    }
  }
}
