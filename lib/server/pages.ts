import { existsSync, rmSync, writeFileSync } from 'node:fs'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { packagePath } from '@/lib/system/package-root'

export interface Pages {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>
  close(): Promise<void>
}

/** In a checkout, tells the set-up script not to replace the build that this process is serving. */
function markBuildInUse(url: URL): void {
  if (!existsSync(packagePath('.setup', 'servers'))) return
  const mark = packagePath('.setup', 'servers', String(process.pid))
  writeFileSync(mark, url.origin)
  process.once('exit', () => rmSync(mark, { force: true }))
}

/** The Next.js app, in this process: as built, or compiled on demand with hot reload. */
export async function loadPages(url: URL, dev: boolean): Promise<Pages> {
  if (!dev) markBuildInUse(url)
  // Next.js and React read these as they load.
  Object.assign(process.env, { NODE_ENV: dev ? 'development' : 'production', NEXT_TELEMETRY_DISABLED: '1' })
  const { default: next } = await import('next')
  const app = next({ dev, dir: packagePath(), hostname: url.hostname, port: Number(url.port) })
  await app.prepare()
  return { handle: app.getRequestHandler(), close: () => app.close() }
}
