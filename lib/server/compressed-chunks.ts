import { readFile } from 'node:fs/promises'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { join } from 'node:path'

const CHUNK_PATH = /^\/_next\/static\/chunks\/([\w-]+\.(js|css))$/
const TAKES_GZIP = /\bgzip\s*(,|$)/

/**
 * Sends a script or a style sheet as the build compressed it, and says whether it did. Next.js would compress each one
 * for each request, which takes as long as making the page that asks for them.
 */
export async function sendCompressedChunk(
  directory: string,
  { method, url = '', headers }: IncomingMessage,
  response: ServerResponse,
): Promise<boolean> {
  const [, name, extension] = CHUNK_PATH.exec(url) ?? []
  if (!name || method !== 'GET' || !TAKES_GZIP.test(headers['accept-encoding'] ?? '')) return false
  const body = await readFile(join(directory, `${name}.gz`)).catch(() => null)
  if (!body) return false
  response
    .writeHead(200, {
      'content-type': `text/${extension === 'js' ? 'javascript' : 'css'}; charset=utf-8`,
      'content-encoding': 'gzip',
      'content-length': body.length,
      // A chunk's name changes with its content.
      'cache-control': 'public, max-age=31536000, immutable',
      vary: 'accept-encoding',
    })
    .end(body)
  return true
}
