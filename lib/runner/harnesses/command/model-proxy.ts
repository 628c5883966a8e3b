import type { IncomingMessage } from 'node:http'
import type { Agent } from '@/lib/contracts/agent'
import { messageOf } from '@/lib/domain/errors'
import { stringifyJson, withoutNulls } from '@/lib/values/json'
import { findProtocol } from '@/lib/wire'
import type { Fields, Protocol } from '@/lib/wire/protocol'
import { anthropicMessages } from '@/lib/wire/protocols/anthropic-messages'
import { gemini } from '@/lib/wire/protocols/gemini'
import { openAiChat } from '@/lib/wire/protocols/openai-chat'
import { openAiResponses } from '@/lib/wire/protocols/openai-responses'
import {
  type ClientCall,
  type ClientReply,
  endToEndHeaders,
  type ForwardedCalls,
} from '../../execution/forwarded-calls'
import type { Ask } from '../../execution/harness-agent'
import { ExecutionFailure } from '../../failure'
import { type HttpResponse, postJson, type PostOptions, readWhole } from '../../models/http'
import { withoutKnownSecrets } from '../../models/keys'
import { nameOfModel } from '../../models/model'
import {
  isOpenAiModel,
  KEY_HEADERS,
  providerOf,
  type Route,
  routeModel,
  splitModelName,
  withExtraFields,
} from '../../models/providers'
import { warnOnce } from '../../models/warnings'
import { ChatTranslation } from './chat-translation'
import { GatewayError, MAX_BODY_BYTES, type RequestBody } from './http-messages'

export interface ProgramModels {
  agent: Agent
  /** What the eval's `setup` returned. */
  shared: unknown
  ask: Ask
  forwarded: ForwardedCalls
}

/** Agents need these beside their model calls. They are sent on with the key, and are not recorded. */
const UNRECORDED: readonly [RegExp, Protocol][] = [
  [/\/messages\/count_tokens$/, anthropicMessages],
  [/\/responses\/input_tokens$/, openAiResponses],
  [/\/embeddings$/, openAiChat],
  [/\/models\/[^/:]+:(countTokens|embedContent|batchEmbedContents)$/, gemini],
]

/** The Agent's settings in a protocol's own words, for those that the program's request leaves out. */
function settingsIn({ name }: Protocol, agent: Agent, modelId: string, body: Fields): Fields {
  const { temperature, maxOutputTokens, reasoning } = agent
  if (name === 'openai-responses')
    return { temperature, max_output_tokens: maxOutputTokens, reasoning: reasoning && { effort: reasoning } }
  if (name === 'openai-chat') {
    const limit = isOpenAiModel(modelId) ? 'max_completion_tokens' : 'max_tokens'
    const hasLimit = (body.max_tokens ?? body.max_completion_tokens ?? null) !== null
    return { temperature, reasoning_effort: reasoning, ...(!hasLimit && { [limit]: maxOutputTokens }) }
  }
  if (reasoning)
    warnOnce(`The Agent "${agent.name}": \`reasoning\` is not added to its program's ${name} requests.`)
  const isSet = (temperature ?? maxOutputTokens) !== undefined
  return name === 'gemini' && isSet ? { generationConfig: { temperature, maxOutputTokens } } : { temperature }
}

/** The body for the Agent's model. It is the same object where the Agent changes nothing. */
function withAgentSettings(body: Fields, protocol: Protocol, agent: Agent, { modelId }: Route): Fields {
  const defaults = Object.entries(settingsIn(protocol, agent, modelId, body)).filter(
    ([, value]) => value !== undefined,
  )
  const model = protocol !== gemini && body.model !== modelId && { model: modelId }
  if (defaults.length === 0 && !model && !agent.extraBody) return body
  const filled = { ...body, ...withExtraFields(Object.fromEntries(defaults), withoutNulls(body)), ...model }
  return withExtraFields(filled, agent.extraBody)
}

/** With the route's key in place of the execution's token. */
function sendOn(
  route: Route,
  path: string,
  { url = '', headers: given }: IncomingMessage,
  body: string | Buffer,
  options: Omit<PostOptions, 'headers'>,
): Promise<HttpResponse> {
  const target = route.urlOf(path)
  for (const [name, value] of new URLSearchParams(url.split('?')[1]))
    if (name !== 'key') target.searchParams.set(name, value)
  const kept = Object.entries(endToEndHeaders(given)).filter(([name]) => !KEY_HEADERS.includes(name))
  return postJson(target, body, { ...options, headers: { ...Object.fromEntries(kept), ...route.keyHeader } })
}

/** Serves one execution's program the model calls of every protocol that Trialbook reads. */
export class ModelProxy {
  private readonly translation: ChatTranslation

  constructor(
    private readonly models: ProgramModels,
    private readonly signal: AbortSignal,
  ) {
    this.translation = new ChatTranslation(models.ask)
  }

  /** Null for a path that is none of a model's. */
  read(
    incoming: IncomingMessage,
    path: string,
    body: RequestBody,
    abandoned: AbortSignal,
  ): { wantsStream: boolean; reply: Promise<ClientReply> } | null {
    const protocol = findProtocol(path)
    if (protocol) {
      const request = protocol.readRequest(body.fields, path)
      if (!request) throw new GatewayError(400, `The body is no request of ${protocol.name}.`)
      return {
        wantsStream: request.wantsStream,
        reply: this.call(incoming, path, body, protocol, { ...request, abandoned }),
      }
    }
    const [pattern, owner] = UNRECORDED.find(([each]) => each.test(path)) ?? []
    if (!pattern || !owner) return null
    return { wantsStream: false, reply: this.passOn(incoming, pattern.exec(path)![0], body, owner) }
  }

  private async call(
    incoming: IncomingMessage,
    path: string,
    { bytes, fields }: RequestBody,
    protocol: Protocol,
    request: ClientCall['request'],
  ): Promise<ClientReply> {
    const { agent, forwarded } = this.models
    if (agent.model && !this.speaks(protocol)) {
      if (protocol === openAiChat) return this.translation.serve(request, fields)
      throw new ExecutionFailure(
        'configuration',
        `The program speaks ${protocol.name}, but its Agent's model ${nameOfModel(agent.model)} does not. ` +
          `Give the Agent a model of ${providerOf(protocol).id}/…, or none, so that the program's own choice is used.`,
      )
    }
    if (!agent.model && !request.model)
      throw new ExecutionFailure(
        'configuration',
        "The program's request names no model, and its Agent has no `model`.",
      )
    const route = this.route(protocol, request.model)
    const { modelId, endpoint, keyAdvice } = route
    const body = withAgentSettings(fields, protocol, agent, route)
    const [ending] = protocol.path.exec(path)!
    const target = protocol === gemini ? `/models/${modelId}:${ending.split(':')[1]}` : ending
    return forwarded.forward({
      protocol,
      request,
      body,
      providerId: route.provider.id,
      modelId,
      endpoint,
      keyAdvice,
      send: (changed, options) =>
        sendOn(route, target, incoming, changed ?? (body === fields ? bytes : stringifyJson(body)), options),
    })
  }

  private async passOn(
    incoming: IncomingMessage,
    path: string,
    { bytes }: RequestBody,
    protocol: Protocol,
  ): Promise<ClientReply> {
    const route = this.route(protocol, null)
    const { status, headers, body } = await sendOn(route, path, incoming, bytes, { signal: this.signal })
      .then((response) => readWhole(response, MAX_BODY_BYTES))
      .catch((error: unknown) => {
        this.signal.throwIfAborted()
        throw new ExecutionFailure(
          'provider_unavailable',
          `${route.endpoint} gave no answer: ${messageOf(error)}`,
        )
      })
    return { status, headers: endToEndHeaders(headers), body: withoutKnownSecrets(body) }
  }

  /** Whether the Agent's model takes this protocol as it is. */
  private speaks(protocol: Protocol): boolean {
    const { model, api } = this.models.agent
    if (typeof model !== 'string' || (api === 'responses' && protocol === openAiChat)) return false
    return splitModelName(model).provider.protocols.includes(protocol)
  }

  /** To the Agent's model, or else to the one that the program names at the protocol's own provider. */
  private route(protocol: Protocol, named: string | null): Route {
    const { agent, shared } = this.models
    const model = `${providerOf(protocol).id}/${named ?? 'unnamed'}`
    try {
      if (this.speaks(protocol)) return routeModel({ ...agent, model: String(agent.model) }, shared)
      // The address and key of a model that speaks another protocol are not this one's.
      return routeModel({ ...(!agent.model && agent), model, api: undefined }, shared)
    } catch (error) {
      throw new ExecutionFailure('configuration', messageOf(error))
    }
  }
}
