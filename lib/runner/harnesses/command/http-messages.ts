import type { IncomingMessage, ServerResponse } from 'node:http'
import type { z } from 'zod'
import { messageOf } from '@/lib/domain/errors'
import { parseJson, stringifyJson } from '@/lib/values/json'
import { MAX_NESTING, nestsDeeperThan } from '@/lib/values/nesting'
import { describeIssues } from '../../load/issues'

const MAX_BODY_MEGABYTES = 32
const MAX_BODY_BYTES = MAX_BODY_MEGABYTES * 1_000_000

/** A request that the gateway will not serve. */
export class GatewayError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly code?: string,
  ) {
    super(message)
  }
}

/** An empty body is an empty object. */
export async function readBody(request: IncomingMessage): Promise<unknown> {
  try {
    const pieces: Buffer[] = []
    let size = 0
    // What is past the limit is read and dropped, since a client that is still sending cannot take the refusal.
    for await (const piece of request as AsyncIterable<Buffer>) {
      size += piece.length
      if (size <= MAX_BODY_BYTES) pieces.push(piece)
    }
    if (size > MAX_BODY_BYTES) throw new GatewayError(413, `The body is over ${MAX_BODY_MEGABYTES} MB.`)
    const text = Buffer.concat(pieces).toString() || '{}'
    if (!nestsDeeperThan(text, MAX_NESTING.file)) return parseJson(text)
    throw new GatewayError(413, `The body is nested past the limit of ${MAX_NESTING.file} levels.`)
  } catch (error) {
    throw error instanceof GatewayError
      ? error
      : new GatewayError(400, `The body is not JSON: ${messageOf(error)}`)
  }
}

export function parseBody<Schema extends z.ZodType>(schema: Schema, body: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(body)
  if (error) throw new GatewayError(400, `The body does not fit: ${describeIssues(error.issues)}`)
  return data
}

const EVENT_STREAM = 'text/event-stream'
/** Node's `fetch` gives up after 300 s without a byte, whatever time its caller allows. */
const MAX_SILENCE_MS = 240_000

function begin(response: ServerResponse, contentType: string): void {
  if (!response.headersSent) response.setHeader('content-type', contentType).flushHeaders()
}

/** Sends a blank line now and then while the reply is awaited. Both JSON and a stream of events allow one. */
export async function withKeepAlive<Result>(
  response: ServerResponse,
  { isStream }: { isStream: boolean },
  reply: Promise<Result>,
): Promise<Result> {
  const timer = setInterval(() => {
    begin(response, isStream ? EVENT_STREAM : 'application/json')
    response.write('\n')
  }, MAX_SILENCE_MS)
  return reply.finally(() => clearInterval(timer))
}

export function sendJson(response: ServerResponse, body: unknown, status = 200): void {
  const text = stringifyJson(body)
  if (!response.headersSent)
    response.writeHead(status, {
      'content-type': 'application/json',
      'content-length': Buffer.byteLength(text),
    })
  response.end(text)
}

export function sendEvent(response: ServerResponse, data: string): void {
  begin(response, EVENT_STREAM)
  response.write(`data: ${data}\n\n`)
}

/** In OpenAI's shape. Its clients are told not to try again, since we have already where that may help. */
export function sendError(response: ServerResponse, { status, message, code }: GatewayError): void {
  const body = { error: { message, type: 'trialbook_error', code } }
  if (!response.headersSent) response.setHeader('x-should-retry', 'false')
  if (response.getHeader('content-type') !== EVENT_STREAM) return sendJson(response, body, status)
  sendEvent(response, stringifyJson(body))
  response.end()
}
