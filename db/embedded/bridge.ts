import type { Socket } from 'node:net'
import type { PGlite } from '@electric-sql/pglite'
import * as protocol from './protocol'
import type { Session, Lease } from './session'

/** A command that is suspended in mid-transaction must not keep all the others waiting for ever. */
const MAX_SILENCE_MS = 60_000
const HUNG_UP = ['ECONNRESET', 'EPIPE', 'ERR_STREAM_PREMATURE_CLOSE']

/** `execProtocolRaw` would also parse every row of the reply, which costs more than most queries. */
async function exchange(engine: PGlite, message: Uint8Array): Promise<Buffer> {
  const chunks: Buffer[] = []
  // A chunk is a view of the engine's memory, and so is copied.
  await engine.execProtocolRawStream(message, { onRawData: (chunk) => chunks.push(Buffer.from(chunk)) })
  return Buffer.concat(chunks)
}

/** A Sync alone would commit a half-sent exchange, so a statement that cannot be parsed goes first. */
async function rollBack(engine: PGlite): Promise<void> {
  await exchange(engine, protocol.encodeMessage(protocol.PARSE, '\0!\0\0\0'))
  await exchange(engine, protocol.encodeMessage(protocol.SYNC))
  await exchange(engine, protocol.encodeMessage(protocol.QUERY, 'rollback\0'))
}

/** The session outlives its clients, and would otherwise keep their prepared statements for ever. */
async function closeStatements(engine: PGlite, names: Set<string>): Promise<void> {
  for (const name of names) await exchange(engine, protocol.encodeMessage(protocol.CLOSE, `S${name}\0`))
  await exchange(engine, protocol.encodeMessage(protocol.SYNC))
}

/**
 * Serves one client until it leaves. It keeps the session from its first message until it is idle again,
 * so that the exchanges and transactions of different clients never interleave.
 */
export async function serveClient(
  socket: Socket,
  session: Session,
  maxSilenceMs = MAX_SILENCE_MS,
): Promise<void> {
  const statements = new Set<string>()
  let lease: Lease | null = null
  let lastTransaction: Lease | null = null
  socket.on('timeout', () => socket.destroy())
  try {
    for await (const message of protocol.readMessages(socket)) {
      if (message.type === protocol.TERMINATE) break
      if (message.type === protocol.NEGOTIATION) {
        socket.write(protocol.REFUSAL)
        continue
      }
      if (message.type === protocol.PARSE) statements.add(protocol.statementName(message))
      if (!lease) {
        await lastTransaction?.waitForOthers()
        lastTransaction = null
        lease = await session.acquire()
        socket.setTimeout(maxSilenceMs)
      }
      const reply = await exchange(lease.engine, message.bytes)
      if (reply.length > 0) socket.write(reply)
      if (protocol.endsInTransaction(message, reply)) lastTransaction = lease
      if (protocol.endsIdle(message, reply)) {
        lease.end()
        lease = null
        socket.setTimeout(0)
      }
    }
  } catch (error) {
    if (!HUNG_UP.includes((error as NodeJS.ErrnoException).code ?? '')) console.error(error)
  }
  socket.destroy()

  if (lease) await rollBack(lease.engine)
  lease ??= await session.acquire()
  await closeStatements(lease.engine, statements)
  lease.end()
}
