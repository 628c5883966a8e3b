import type { IncomingHttpHeaders } from 'node:http'
import { PassThrough } from 'node:stream'
import type { Agent } from '@/lib/contracts/agent'
import type { Message } from '@/lib/domain/trial/episode'
import { fieldsOf, objectsIn } from '@/lib/values/json'
import type { Fields, Protocol, WireRequest } from '@/lib/wire/protocol'
import { identifyModel } from '../models/connect'
import { type Exchange, readAnswer } from '../models/exchange'
import type { HttpReply, HttpResponse, PostOptions } from '../models/http'
import { withoutSecrets } from '../models/keys'
import { Meter } from '../models/meter'
import { type CallRequest, type Model, ModelFailure, signalOfWaits } from '../models/model'
import { choosePricing, type Pricing } from '../models/prices'
import { chatChanges, sendChanged } from './chat-changes'
import type { RecordedCalls } from './recorded-calls'

/** A model call that an Agent's own client wrote, and where it is going. */
export interface ClientCall extends Pick<Exchange, 'endpoint' | 'keyAdvice' | 'protocol'> {
  providerId: string
  modelId: string
  request: WireRequest & Pick<CallRequest, 'abandoned'>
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

/** An Agent's `prices` are its `model`'s. Another model that its client calls has its own, if the list knows it. */
async function pricingOf(agent: Agent, { endpoint, providerId, modelId }: ClientCall): Promise<Pricing> {
  if (agent.prices && agent.model && identifyModel(agent.model).modelId !== modelId) {
    const listed = await choosePricing({ simulated: agent.simulated }, providerId, endpoint)
    if (listed.has(modelId)) return listed
  }
  return choosePricing(agent, providerId, endpoint)
}

function meterOf(agent: Agent, call: ClientCall): Promise<Meter> {
  const { endpoint: address, modelId } = call
  const meters = metersByAgent.get(agent) ?? new Map<string, Promise<Meter>>()
  metersByAgent.set(agent, meters)
  const key = `${address} ${modelId}`
  const meter =
    meters.get(key) ??
    pricingOf(agent, call).then((pricing) => new Meter({ modelId, address, pricing, mayReportCost: true }))
  meters.set(key, meter)
  return meter
}

/** Passes one call's reply on to the client, as it arrives. */
class ReplyToClient {
  private whole: HttpReply | null = null
  private head: HttpResponse | null = null
  /** A stream's end waits until the call is recorded: a client may exit on seeing it, before the usage has come. */
  private held = ''
  private stream: PassThrough | null = null
  private text = ''

  constructor(
    private readonly protocol: Protocol,
    private readonly deliver: (reply: ClientReply) => void,
    /** A client that did not ask for usage expects a choice in every chunk. */
    private readonly hidesUsage: boolean,
  ) {}

  /** Null until a stream has begun. */
  get textSoFar(): string | null {
    return this.stream && this.text
  }

  /** Forgets any earlier try. */
  listen(): Pick<Exchange, 'onReply' | 'onEvent'> {
    Object.assign(this, { whole: null, head: null, held: '', text: '' })
    return {
      onReply: (reply) => (this.whole = reply),
      onEvent: ({ event, data }, { json, hasEnded, head }) => {
        const { usage, choices, error } = fieldsOf(json)
        if (this.hidesUsage && usage && !error && objectsIn(choices).length === 0) return
        const text = `${event ? `event: ${event}\n` : ''}data: ${data.replaceAll('\n', '\ndata: ')}\n\n`
        this.head = head
        this.text += this.protocol.textOfEvent(fieldsOf(json))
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
    const meter = await meterOf(this.agent, call)
    const name = `${call.providerId}/${call.modelId}`
    const exchange: Exchange = {
      ...call,
      name,
      timeoutSeconds: this.agent.timeoutSeconds,
      send: (options) => sendChanged(call, fields, options),
    }
    return new Promise((resolve, reject) => {
      const reply = new ReplyToClient(protocol, resolve, 'stream_options' in fields)
      const model: Model = {
        name,
        endpoint,
        protocol: protocol.name,
        costUnknown: meter.costUnknown,
        call: (_request, signal, whileHeld) =>
          meter.measure(
            () => readAnswer({ ...exchange, ...reply.listen() }, signal),
            signalOfWaits(request, signal),
            whileHeld,
          ),
      }
      this.calls
        .complete(
          model,
          { messages, tools: request.tools, abandoned: request.abandoned },
          () => reply.textSoFar,
        )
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
