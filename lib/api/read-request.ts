import type { z } from 'zod'
import { messageOf, TrialbookError } from '@/lib/domain/errors'
import { parseJson } from '@/lib/values/json'
import { MAX_NESTING, nestsDeeperThan } from '@/lib/values/nesting'
import { DEFAULT_BODY_BYTES } from './route'

const MAX_ISSUES = 5

/** Counts as it reads, since a chunked request states no length. */
export async function* bodyChunks(request: Request, maxBytes: number): AsyncGenerator<Uint8Array> {
  const tooLarge = new TrialbookError('too_large', `This route takes a body of at most ${maxBytes} bytes.`)
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge
  const reader = request.body?.getReader()
  for (let size = 0; reader;) {
    const { value } = await reader.read().catch((cause) => {
      throw new TrialbookError('usage', 'The request ended before its body did.', { cause })
    })
    if (!value) return
    size += value.length
    if (size > maxBytes) throw tooLarge
    yield value
  }
}

/** `part` says where the text came from, such as "body". No text counts as an empty object. */
export function parseSentJson(part: string, text: string): unknown {
  if (nestsDeeperThan(text, MAX_NESTING.body)) {
    throw new TrialbookError(
      'too_large',
      `The ${part} is nested past the limit of ${MAX_NESTING.body} levels.`,
    )
  }
  try {
    return parseJson(text || '{}')
  } catch (error) {
    throw new TrialbookError('usage', `The ${part} is not JSON: ${messageOf(error)}`)
  }
}

async function readJson(request: Request, maxBytes: number): Promise<unknown> {
  const chunks: Uint8Array[] = []
  for await (const chunk of bodyChunks(request, maxBytes)) chunks.push(chunk)
  return parseSentJson('body', Buffer.concat(chunks).toString())
}

/** `part` says where the value came from, such as "body". */
export function parsePart<Value>(part: string, schema: z.ZodType<Value>, value: unknown): Value {
  const parsed = schema.safeParse(value)
  if (parsed.success) return parsed.data
  const issues = parsed.error.issues.slice(0, MAX_ISSUES)
  const faults = issues.map(({ path, message }) => `${[part, ...path].join('.')}: ${message}`)
  throw new TrialbookError('invalid_input', faults.join('; '))
}

/** For every route that takes JSON, public or not. */
export async function readBody<Body>(
  request: Request,
  schema: z.ZodType<Body>,
  maxBytes = DEFAULT_BODY_BYTES,
): Promise<Body> {
  return parsePart('body', schema, await readJson(request, maxBytes))
}
