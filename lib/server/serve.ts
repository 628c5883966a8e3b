import { createServer, type Server } from 'node:http'
import { followJobFolders } from '@/lib/store/follow-folders'
import { shareStore } from '@/lib/store/shared-store'
import { openStore } from '@/lib/store/store'
import type { Settings } from '@/lib/system/settings'
import { ExamplePlayer } from './example-player'
import { importUpload } from './import-upload'
import { listen } from './listen'
import { refusalOf } from './loopback'
import { loadPages, type Pages } from './pages'
import { shareServices } from './services'

export interface ServerOptions {
  settings: Settings
  port: number
  host: string
  /** Compile the pages on demand, with hot reload. */
  dev?: boolean
  onWarning?: (message: string) => void
}

export interface RunningServer {
  url: string
  close(): Promise<void>
}

/** The pages with all that stands behind them. */
async function startApp(
  url: URL,
  { settings, dev = false, onWarning = console.warn }: ServerOptions,
): Promise<Pages> {
  // The embedded database starts in its own process while this one loads Next.js.
  const opening = openStore(settings)
  const [store, pages] = await Promise.all([opening, loadPages(url, dev)]).catch(async (error) => {
    await (await opening).close()
    throw error
  })
  shareStore(store)
  const example = new ExamplePlayer(settings, store)
  shareServices({
    importUpload: (upload) => importUpload(settings, upload),
    playExample: () => example.play(),
  })
  const follower = followJobFolders(store, onWarning)
  return {
    handle: pages.handle,
    async close() {
      example.stop()
      await Promise.all([follower.stop(), pages.close()])
      await store.close()
    },
  }
}

function stopListening(server: Server): void {
  server.close()
  server.closeAllConnections()
}

/** Takes the port first, so that a taken one is reported at once. Early requests wait until the app is up. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const server = createServer()
  const url = await listen(server, options.host, options.port)
  const starting = startApp(url, options).catch((error) => {
    stopListening(server)
    throw error
  })
  server.on('request', (request, response) => {
    const refusal = refusalOf(request.headers)
    if (refusal) response.writeHead(403, { 'content-type': 'text/plain; charset=utf-8' }).end(`${refusal}\n`)
    else starting.then((app) => app.handle(request, response)).catch(() => response.destroy())
  })

  const app = await starting
  return {
    url: url.origin,
    close() {
      stopListening(server)
      return app.close()
    },
  }
}
