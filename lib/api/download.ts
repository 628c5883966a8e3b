import { Readable } from 'node:stream'
import contentDisposition from 'content-disposition'

/** An Agent may have written HTML or SVG, so the browser is told to save the bytes and never to read them. */
export function download(fileName: string, content: Readable): Response {
  const headers = {
    'content-type': 'application/octet-stream',
    'content-disposition': contentDisposition(fileName),
    'content-security-policy': "sandbox; default-src 'none'",
    'x-content-type-options': 'nosniff',
  }
  return new Response(Readable.toWeb(content) as ReadableStream, { headers })
}

export function plainText(text: string): Response {
  const headers = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' }
  return new Response(text, { headers })
}
