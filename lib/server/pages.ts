import { rmSync, writeFileSync } from 'node:fs'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { setOwnNodeEnv } from '@/lib/system/node-env'
import { packagePath } from '@/lib/system/package-root'
import { sendCompressedChunk } from './compressed-chunks'

export interface Pages {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>
  close(): Promise<void>
}

/** In a checkout, tells the set-up script not to replace the build that this process is serving. */
export function markBuildInUse(url: URL, directory = packagePath('.setup', 'servers')): void {
  const mark = join(directory, String(process.pid))
  try {
    writeFileSync(mark, url.origin)
  } catch {
    // An installed package has no such folder, and someone else's checkout can be served all the same.
    return
  }
  process.once('exit', () => rmSync(mark, { force: true }))
}

/** Next.js prints how long its config took to load, unless it has been loaded before. */
async function loadConfigQuietly(): Promise<void> {
  const { default: loadConfig }: typeof import('next/dist/server/config') = createRequire(import.meta.url)(
    'next/dist/server/config',
  )
  await loadConfig('phase-production-server', packagePath(), { silent: true })
}

/** The Next.js app, in this process: as built, or compiled on demand with hot reload. */
export async function loadPages(url: URL, dev: boolean): Promise<Pages> {
  if (!dev) markBuildInUse(url)
  // Next.js and React read these as they load.
  setOwnNodeEnv(dev ? 'development' : 'production')
  process.env.NEXT_TELEMETRY_DISABLED = '1'
  const { default: next } = await import('next')
  if (!dev) await loadConfigQuietly()
  const app = next({ dev, dir: packagePath(), hostname: url.hostname, port: Number(url.port) })
  await app.prepare()
  const handleInNext = app.getRequestHandler()
  const chunks = packagePath('.next', 'static', 'chunks')
  return {
    async handle(request, response) {
      const isSent = !dev && (await sendCompressedChunk(chunks, request, response))
      if (!isSent) await handleInNext(request, response)
    },
    close: () => app.close(),
  }
}
