import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { isTrialbookError } from '@/lib/domain/errors'
import { KEEP_ALIVE_MS, type StreamEnd, type Watch } from '@/lib/domain/job/progress-event'
import { stringifyJson } from '@/lib/values/json'
import type { Call } from './route'

const POLL_MS = 500

const cursorSchema = z.coerce.number().int().min(0).max(Number.MAX_SAFE_INTEGER)
export const streamQuery = z.object({ cursor: cursorSchema.default(0) })

type Listener = Pick<Call<never, unknown, unknown>, 'request' | 'confirmAccess'>

/** A browser that reconnects sends its first address again, with the last id that it saw. */
export function cursorOf(request: Request, { cursor }: z.infer<typeof streamQuery>): number {
  return Math.max(cursor, cursorSchema.safeParse(request.headers.get('last-event-id')).data ?? 0)
}

async function* eventFrames<Event extends { sequence: number }>(
  watch: Watch<Event>,
  { request, confirmAccess }: Listener,
): AsyncGenerator<string, StreamEnd | null> {
  for (let keptAliveAt = 0; !request.signal.aborted; await sleep(POLL_MS)) {
    await confirmAccess()
    if (Date.now() - keptAliveAt > KEEP_ALIVE_MS) {
      keptAliveAt = Date.now()
      yield ':\n\n'
    }
    const events = watch()
    let next = await events.next()
    for (; !next.done; next = await events.next())
      yield `id: ${next.value.sequence}\ndata: ${stringifyJson(next.value)}\n\n`
    if (next.value) return next.value
  }
  return null
}

async function* frames(events: AsyncGenerator<string, StreamEnd | null>): AsyncGenerator<string> {
  let end: StreamEnd | null
  try {
    end = yield* events
  } catch (error) {
    // Anything else breaks the connection off, which tells the client to try again.
    if (!isTrialbookError(error) || error.code === 'unavailable') throw error
    end = { reason: 'refused', message: error.message }
  }
  if (end) yield `event: end\ndata: ${stringifyJson(end)}\n\n`
}

/** Server-sent events. It reads only as fast as the client does, and not at all once the client has left. */
export function eventStream<Event extends { sequence: number }>(
  watch: Watch<Event>,
  listener: Listener,
): Response {
  const source = frames(eventFrames(watch, listener))
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await source.next()
      if (done) controller.close()
      else controller.enqueue(Buffer.from(value))
    },
  })
  // The last two keep compression and proxies from holding events back.
  const headers = {
    'content-type': 'text/event-stream',
    'cache-control': 'no-store, no-transform',
    'x-accel-buffering': 'no',
  }
  return new Response(body, { headers })
}
