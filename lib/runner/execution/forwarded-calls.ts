import type { IncomingHttpHeaders } from 'node:http'
import { PassThrough } from 'node:stream'
import type { Agent } from '@/lib/contracts/agent'
import type { Message } from '@/lib/domain/trial/episode'
import { fieldsOf, objectsIn, stringifyJson } from '@/lib/values/json'
import type { Fields, WireRequest } from '@/lib/wire/protocol'
import { type Exchange, readAnswer } from '../models/exchange'
import type { HttpReply, HttpResponse, PostOptions } from '../models/http'
import { withoutSecrets } from '../models/keys'
import { Meter } from '../models/meter'
import { type Model, ModelFailure } from '../models/model'
import { choosePricing } from '../models/prices'
import { withRepairedCalls } from '../models/repair-calls'
import type { RecordedCalls } from './recorded-calls'

/** A model call that an Agent's own client wrote, and where it is going. */
export interface ClientCall extends Pick<Exchange, 'endpoint' | 'keyAdvice' | 'protocol'> {
  providerId: string
  modelId: string
  request: WireRequest
  body: Fields
  /** `changed` is null where the body can go as the client wrote it. */
  send(changed: string | null, options: Omit<PostOptions, 'headers'>): Promise<HttpResponse>
}

/** The provider's reply, for the client. */
export interface ClientReply {
  status: number
  headers: Record<string, string>
  body: string | PassThrough
}

/** These describe one connection, or bytes that have since been decoded. */
const CONNECTION_HEADER =
  /^(host|connection|keep-alive|expect|upgrade|te|transfer-encoding|(content|accept)-encoding|content-length|proxy-.*)$/

export function endToEndHeaders(headers: IncomingHttpHeaders): Record<string, string> {
  const kept = Object.entries(headers).filter(([name]) => !CONNECTION_HEADER.test(name))
  return Object.fromEntries(kept.map(([name, value]) => [name, String(value)]))
}

/** OpenAI's and Anthropic's clients obey it. We have tried again already where that may help. */
export const NO_RETRY = { 'x-should-retry': 'false' }

const metersByAgent = new WeakMap<Agent, Map<string, Promise<Meter>>>()

function meterOf(agent: Agent, { endpoint: address, providerId, modelId }: ClientCall): Promise<Meter> {
  const meters = metersByAgent.get(agent) ?? new Map<string, Promise<Meter>>()
  metersByAgent.set(agent, meters)
  const key = `${address} ${modelId}`
  const meter =
    meters.get(key) ??
    choosePricing(agent, providerId, address).then(
      (pricing) => new Meter({ modelId, address, pricing, mayReportCost: true }),
    )
  meters.set(key, meter)
  return meter
}

/** A chat stream tells its usage only when asked, and a chat server may refuse its own model's malformed call. */
function chatChanges({ request, body }: ClientCall): { messages: Message[]; fields: Fields } {
  const messages = withRepairedCalls(request)
  const fields: Fields = {}
  const isRepaired = (index: number): boolean => messages[index] !== request.messages[index]
  if (messages.some((_, index) => isRepaired(index)))
    fields.messages = objectsIn(body.messages).map((sent, index) =>
      isRepaired(index) ? messages[index] : sent,
    )
  if (request.wantsStream && fieldsOf(body.stream_options).include_usage !== true)
    fields.stream_options = { ...fieldsOf(body.stream_options), include_usage: true }
  return { messages, fields }
}

/** Passes one call's reply on to the client, as it arrives. */
class ReplyToClient {
  private whole: HttpReply | null = null
  private head: HttpResponse | null = null
  /** A stream's end waits until the call is recorded: a client may exit on seeing it, before the usage has come. */
  private held = ''
  private stream: PassThrough | null = null

  constructor(
    private readonly deliver: (reply: ClientReply) => void,
    /** A client that did not ask for usage expects a choice in every chunk. */
    private readonly hidesUsage: boolean,
  ) {}

  get hasBegun(): boolean {
    return this.stream !== null
  }

  /** Forgets any earlier try. */
  listen(): Pick<Exchange, 'onReply' | 'onEvent'> {
    Object.assign(this, { whole: null, head: null, held: '' })
    return {
      onReply: (reply) => (this.whole = reply),
      onEvent: ({ event, data }, { json, hasEnded, head }) => {
        const { usage, choices, error } = fieldsOf(json)
        if (this.hidesUsage && usage && !error && objectsIn(choices).length === 0) return
        const text = `${event ? `event: ${event}\n` : ''}data: ${data.replaceAll('\n', '\ndata: ')}\n\n`
        this.head = head
        if (hasEnded) this.held += text
        else this.openStream(head).write(text)
      },
    }
  }

  finish(): void {
    const { whole, head } = this
    if (head) this.openStream(head).end(this.held)
    else if (whole) this.deliver({ ...whole, headers: endToEndHeaders(whole.headers) })
  }

  /** False where the provider sent nothing that could tell the client of this error. */
  passOn(error: unknown): boolean {
    const { whole, head, held, stream } = this
    const isProviders = error instanceof ModelFailure
    if (isProviders && whole) {
      const headers = { ...endToEndHeaders(whole.headers), ...NO_RETRY }
      this.deliver({ status: whole.status, headers, body: withoutSecrets(whole.body) })
    } else if (isProviders && head && held) this.openStream(head).end(withoutSecrets(held))
    else if (stream) stream.destroy(error as Error)
    else return false
    return true
  }

  private openStream({ status, headers }: HttpResponse): PassThrough {
    if (this.stream) return this.stream
    // A client that has stopped reading must not crash the process.
    this.stream = new PassThrough().on('error', () => {})
    this.deliver({ status, headers: endToEndHeaders(headers), body: this.stream })
    return this.stream
  }
}

/** Sends on the calls of an Agent's own client, and records each from a copy. */
export class ForwardedCalls {
  /** By the id under which the provider keeps it. */
  private readonly conversations = new Map<string, readonly Message[]>()

  constructor(
    private readonly agent: Agent,
    private readonly calls: RecordedCalls,
  ) {}

  /** Rejects only where there is no reply of the provider's to give, such as at a limit. */
  async forward(call: ClientCall): Promise<ClientReply> {
    const { protocol, endpoint, request } = call
    const { messages, fields } =
      protocol.name === 'openai-chat'
        ? chatChanges(call)
        : { messages: this.withHistory(request), fields: {} as Fields }
    const changed = Object.keys(fields).length > 0 ? stringifyJson({ ...call.body, ...fields }) : null
    const meter = await meterOf(this.agent, call)
    const name = `${call.providerId}/${call.modelId}`
    const exchange: Exchange = {
      ...call,
      name,
      timeoutSeconds: this.agent.timeoutSeconds,
      send: (options) => call.send(changed, options),
    }
    return new Promise((resolve, reject) => {
      const reply = new ReplyToClient(resolve, 'stream_options' in fields)
      const model: Model = {
        name,
        endpoint,
        protocol: protocol.name,
        costUnknown: meter.costUnknown,
        call: (_request, signal, whileHeld) =>
          meter.measure(() => readAnswer({ ...exchange, ...reply.listen() }, signal), signal, whileHeld),
      }
      this.calls
        .complete(model, { messages, tools: request.tools }, () => reply.hasBegun)
        .then(
          ({ id, message }) => {
            if (id) this.conversations.set(id, [...messages, message])
            reply.finish()
          },
          (error: unknown) => reply.passOn(error) || reject(error),
        )
    })
  }

  /** A request that continues a stored response holds only what is new, and its instructions again. */
  private withHistory({ messages, continues = '' }: WireRequest): readonly Message[] {
    const earlier = this.conversations.get(continues)
    if (!earlier) return messages
    const [first, ...rest] = messages
    if (first?.role !== 'system') return [...earlier, ...messages]
    return [first, ...earlier.slice(earlier[0]?.role === 'system' ? 1 : 0), ...rest]
  }
}
