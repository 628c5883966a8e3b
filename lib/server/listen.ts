import { once } from 'node:events'
import type { Server } from 'node:http'
import { type AddressInfo, isIPv6 } from 'node:net'
import { messageOf, TrialbookError } from '@/lib/domain/errors'

/** Returns the address to open. Port 0 takes any free port. */
export async function listen(server: Server, host: string, port: number): Promise<URL> {
  try {
    await once(server.listen(port, host), 'listening')
  } catch (error) {
    const message =
      (error as NodeJS.ErrnoException).code === 'EADDRINUSE'
        ? `Port ${port} is taken. Stop the program that has it, or choose another with --port or PORT.`
        : `Cannot listen on port ${port} of ${host}: ${messageOf(error)}`
    throw new TrialbookError('unavailable', message, { cause: error })
  }
  return new URL(`http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`)
}
