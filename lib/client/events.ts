import { Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { createParser } from 'eventsource-parser'
import { TrialbookError } from '@/lib/domain/errors'
import { KEEP_ALIVE_MS, type StreamEnd } from '@/lib/domain/job/progress-event'
import { parseJson } from '@/lib/values/json'
import type { Connection } from './connection'

const RECONNECT_MS = 500
const MAX_EMPTY_STREAMS = 3

/** Null where the stream broke off or fell silent. `heard` says whether it held anything at all. */
async function readStream(
  connection: Connection,
  path: string,
  cursor: number,
  onData: (data: unknown) => void,
): Promise<{ end: StreamEnd | null; heard: boolean }> {
  const silence = new AbortController()
  const lost = new TrialbookError('unavailable', `Cannot reach ${connection.server}: no answer in time.`)
  const timer = setTimeout(() => silence.abort(lost), 3 * KEEP_ALIVE_MS)
  const outcome = { end: null as StreamEnd | null, heard: false }
  const parser = createParser({
    onComment: () => (outcome.heard = true),
    onEvent({ event, data }) {
      outcome.heard = true
      if (event === 'end') outcome.end = parseJson(data) as StreamEnd
      else onData(parseJson(data))
    },
  })
  try {
    const { body } = await connection.open(path, { query: { cursor }, signal: silence.signal })
    for await (const text of textOf(body)) {
      timer.refresh()
      parser.feed(text)
      if (outcome.end) break
    }
    return outcome
  } finally {
    clearTimeout(timer)
    silence.abort()
  }
}

async function* textOf(body: Response['body']): AsyncGenerator<string> {
  try {
    yield* Readable.fromWeb(body as never).setEncoding('utf8')
  } catch {
    // A broken connection is taken up again like one that closed early.
  }
}

/** Reads one of the API's event streams to its end, going on from the cursor whenever it breaks off. */
export async function followEvents<Event extends { sequence: number }>(
  connection: Connection,
  path: string,
  onEvent: (event: Event) => void,
): Promise<void> {
  let cursor = 0
  for (let empty = 0; empty < MAX_EMPTY_STREAMS; await sleep(RECONNECT_MS)) {
    const { end, heard } = await readStream(connection, path, cursor, (data) => {
      cursor = (data as Event).sequence
      onEvent(data as Event)
    })
    if (end?.reason === 'refused')
      throw new TrialbookError('forbidden', `${connection.server} ended the stream: ${end.message}`)
    if (end) return
    empty = heard ? 0 : empty + 1
  }
  throw new TrialbookError(
    'unavailable',
    `${connection.server} sends no events. A proxy may be holding them back.`,
  )
}
