import type { IncomingMessage, ServerResponse } from 'node:http'
import { pipeline } from 'node:stream/promises'
import type { z } from 'zod'
import { messageOf } from '@/lib/domain/errors'
import { fieldsOf, parseJson, stringifyJson } from '@/lib/values/json'
import { MAX_NESTING, nestsDeeperThan } from '@/lib/values/nesting'
import type { Recording } from '../../execution/clock'
import { type ClientReply, NO_RETRY } from '../../execution/forwarded-calls'
import { describeIssues } from '../../load/issues'

const MAX_BODY_MEGABYTES = 32
export const MAX_BODY_BYTES = MAX_BODY_MEGABYTES * 1_000_000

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

const HUNG_UP = new GatewayError(408, 'The program stopped waiting for the reply.')

export interface RequestBody {
  bytes: Buffer
  json: unknown
  /** None unless it is an object. */
  fields: Record<string, unknown>
}

/** An empty body is an empty object. */
function parseBytes(bytes: Buffer): RequestBody {
  const text = bytes.toString() || '{}'
  if (nestsDeeperThan(text, MAX_NESTING.file))
    throw new GatewayError(413, `The body is nested past the limit of ${MAX_NESTING.file} levels.`)
  const json = parseJson(text)
  return { bytes, json, fields: fieldsOf(json) }
}

export async function readBody(request: IncomingMessage, recording: Recording): Promise<RequestBody> {
  try {
    const pieces: Buffer[] = []
    let size = 0
    // What is past the limit is read and dropped, since a client that is still sending cannot take the refusal.
    for await (const piece of request as AsyncIterable<Buffer>) {
      size += piece.length
      if (size <= MAX_BODY_BYTES) pieces.push(piece)
    }
    if (size > MAX_BODY_BYTES) throw new GatewayError(413, `The body is over ${MAX_BODY_MEGABYTES} MB.`)
    return recording(() => parseBytes(Buffer.concat(pieces)))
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

/** Aborts if the program closes the connection before it has its reply. */
export function signalOfHangUp(response: ServerResponse): AbortSignal {
  const hangUp = new AbortController()
  response.once('close', () => response.writableFinished || hangUp.abort(HUNG_UP))
  return hangUp.signal
}

const JSON_TYPE = { 'content-type': 'application/json' }
export const EVENT_STREAM = 'text/event-stream'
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

/** After a blank line has been sent, an error can come only in the body. */
export async function sendReply(
  response: ServerResponse,
  { status, headers, body }: ClientReply,
): Promise<void> {
  if (typeof body !== 'string') {
    if (!response.headersSent) response.writeHead(status, headers)
    // A stream that broke has cut the connection, and a program may hang up.
    return pipeline(body, response).catch(() => {})
  }
  const isLateError =
    response.headersSent && status >= 300 && response.getHeader('content-type') === EVENT_STREAM
  if (!response.headersSent)
    response.writeHead(status, { ...headers, 'content-length': Buffer.byteLength(body) })
  response.end(isLateError ? `event: error\ndata: ${body.replaceAll('\n', ' ')}\n\n` : body)
}

export function sendJson(response: ServerResponse, body: unknown): Promise<void> {
  return sendReply(response, { status: 200, headers: JSON_TYPE, body: stringifyJson(body) })
}

/** In a shape that every provider's client reads. */
export function sendError(response: ServerResponse, { status, message, code }: GatewayError): Promise<void> {
  const body = stringifyJson({ error: { message, type: 'trialbook_error', code } })
  return sendReply(response, { status, headers: { ...JSON_TYPE, ...NO_RETRY }, body })
}
