import { once } from 'node:events'
import { type AddressInfo, connect, createServer, type Socket } from 'node:net'

/** Stands between a client and a test's own database, which it can make seem frozen or down. */
export async function startRelay(databaseUrl: string) {
  const url = new URL(databaseUrl)
  const target = { host: url.hostname, port: Number(url.port) }
  const sockets = new Set<Socket>()
  let state: 'up' | 'frozen' | 'down' = 'up'

  function obey(socket: Socket) {
    if (state === 'down') socket.destroy()
    else socket[state === 'up' ? 'resume' : 'pause']()
  }
  function forward(from: Socket, to: Socket) {
    sockets.add(from)
    from.on('data', (data) => to.write(data)).on('error', () => {})
    from.on('close', () => sockets.delete(from) && to.destroy())
    obey(from)
  }
  const server = createServer((client) => {
    const database = connect(target)
    forward(client, database)
    forward(database, client)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  url.port = String((server.address() as AddressInfo).port)
  return {
    url: url.href,
    set(next: typeof state) {
      state = next
      sockets.forEach(obey)
    },
    close: () => void server.close(),
  }
}
