import { Readable } from 'node:stream'
import contentDisposition from 'content-disposition'
import { TrialbookError } from '@/lib/domain/errors'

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

export function requestedFormat<Format extends string>(
  { searchParams }: URL,
  formats: readonly Format[],
): Format {
  const format = formats.find((known) => known === searchParams.get('format'))
  if (format) return format
  throw new TrialbookError('usage', `"format" must be one of ${formats.join(', ')}.`)
}
