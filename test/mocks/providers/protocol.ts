import { randomUUID } from 'node:crypto'
import type { IncomingHttpHeaders } from 'node:http'
import type { Conversation, Part, Turn, Usage } from './script'

export interface Call<Body> {
  url: URL
  headers: IncomingHttpHeaders
  body: Body
  key: string
  /** The model that answers, once an alias is resolved. */
  model: string
  allowLostReasoning: boolean
}

export interface Answer extends Pick<Turn, 'ending'> {
  parts: Part[]
  usage: Required<Usage> | null
}

export interface Protocol<Body> {
  /** Throws a `Refusal` where the provider would refuse, and otherwise fills in `conversation`. */
  read(call: Call<Body>, conversation: Conversation): void
  /** The reply in both forms: one JSON body, and the frames of a stream. */
  write(call: Call<Body>, answer: Answer): { body: object; frames: string[] }
  errorBody(status: number, message: string, code?: string): object
  /** How the provider reports an outage once a stream has begun. */
  errorFrame: string
}

export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly body: object,
  ) {
    super(JSON.stringify(body))
  }
}

export const newId = (prefix: string) => prefix + randomUUID().replaceAll('-', '')

export const dataFrame = (data: object) => `data: ${JSON.stringify(data)}\n\n`

export const eventFrame = <Event extends { type: string }>(event: Event) =>
  `event: ${event.type}\n${dataFrame(event)}`

/** Streams send text in pieces, so that a reader has to join them. */
export function halves(text: string): string[] {
  const characters = [...text]
  const middle = Math.ceil(characters.length / 2)
  return [characters.slice(0, middle).join(''), characters.slice(middle).join('')].filter(Boolean)
}

export const argumentText = (args: object | string) =>
  typeof args === 'string' ? args : JSON.stringify(args)

export const textOf = (content: string | readonly object[] | null | undefined): string =>
  typeof content === 'string'
    ? content
    : (content ?? []).map((part) => ('text' in part ? part.text : '')).join('')
