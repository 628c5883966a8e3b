/** The little of PostgreSQL's wire protocol that the bridge needs: https://www.postgresql.org/docs/15/protocol.html */

interface Message {
  /** The protocol's letter, or a word for the untyped messages that open a connection. */
  type: string
  bytes: Buffer
}

export const PARSE = 'P'
export const QUERY = 'Q'
export const SYNC = 'S'
export const CLOSE = 'C'
export const TERMINATE = 'X'
export const STARTUP = 'startup'
/** A request for encryption or for cancelling, neither of which is on offer. */
export const NEGOTIATION = 'negotiation'

export const SSL_REQUEST = Buffer.from([0, 0, 0, 8, 0x04, 0xd2, 0x16, 0x2f])
export const REFUSAL = 'N'

const PROTOCOL_MAJOR_VERSION = 3
const LENGTH_BYTES = 4
const HEADER_BYTES = 1 + LENGTH_BYTES

export function encodeMessage(type: string, body = ''): Buffer {
  const message = Buffer.from(`${type}\0\0\0\0${body}`)
  message.writeInt32BE(message.length - 1, 1)
  return message
}

/** What PostgreSQL says before it hangs up for want of space. */
export const DISK_FULL = encodeMessage('E', 'SFATAL\0VFATAL\0C53100\0MNo space left on device\0\0')

const READY_AND_IDLE = encodeMessage('Z', 'I')
const READY_IN_TRANSACTION = encodeMessage('Z', 'T')

function endsWith(ready: Buffer, { type }: Message, reply: Uint8Array): boolean {
  return [STARTUP, QUERY, SYNC].includes(type) && ready.equals(reply.subarray(-ready.length))
}

/** Whether an exchange is over with no transaction left open. */
export function endsIdle(message: Message, reply: Uint8Array): boolean {
  return endsWith(READY_AND_IDLE, message, reply)
}

export function endsInTransaction(message: Message, reply: Uint8Array): boolean {
  return endsWith(READY_IN_TRANSACTION, message, reply)
}

/** The name that a Parse message gives its statement: empty for the unnamed one. */
export function statementName({ bytes }: Message): string {
  return bytes.toString('utf8', HEADER_BYTES, bytes.indexOf(0, HEADER_BYTES))
}

function typeOf(bytes: Buffer, started: boolean): string {
  if (started) return bytes.toString('latin1', 0, 1)
  return bytes.readInt16BE(LENGTH_BYTES) === PROTOCOL_MAJOR_VERSION ? STARTUP : NEGOTIATION
}

/** Cuts a client's bytes into messages. A large one is joined once, when its last chunk has come. */
export async function* readMessages(chunks: AsyncIterable<Buffer>): AsyncGenerator<Message> {
  let started = false
  let held: Buffer[] = []
  let heldBytes = 0
  let neededBytes = HEADER_BYTES
  for await (const chunk of chunks) {
    held.push(chunk)
    heldBytes += chunk.length
    if (heldBytes < neededBytes) continue

    let rest = Buffer.concat(held)
    while (rest.length >= HEADER_BYTES) {
      const typeBytes: number = started ? 1 : 0
      const length = rest.readInt32BE(typeBytes)
      if (length < LENGTH_BYTES) throw new Error(`A message claims a length of ${length} bytes.`)
      neededBytes = typeBytes + length
      if (rest.length < neededBytes) break

      const bytes = rest.subarray(0, neededBytes)
      const type = typeOf(bytes, started)
      started ||= type === STARTUP
      rest = rest.subarray(neededBytes)
      neededBytes = HEADER_BYTES
      yield { type, bytes }
    }
    held = [rest]
    heldBytes = rest.length
  }
}
