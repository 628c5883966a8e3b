import type { NextRequest } from 'next/server'
import { z } from 'zod'
import { contextOf } from '@/app/_lib/authorize'
import { respond, respondToAnyone } from '@/app/_lib/respond'
import { parsePart, parseSentJson, readBody } from '@/lib/api/read-request'
import { TrialbookError } from '@/lib/domain/errors'
import { READS, WRITES } from '@/lib/page-api'
import type { ReadDeclaration, WriteDeclaration } from '@/lib/page-api/declare'
import { WRITE_KEY_HEADER } from '@/lib/page-api/read'
import { withdrawWrite, writeOnce } from '@/lib/store/write-once'

interface RouteContext {
  params: Promise<{ name: string }>
}

const reads = new Map<string, ReadDeclaration>(Object.entries(READS))
const writes = new Map<string, WriteDeclaration>(Object.entries(WRITES))

function respondToUnknown(): Promise<Response> {
  const advice = 'The server does not know this request. If it was upgraded, reload the page.'
  return respondToAnyone(() => Promise.reject(new TrialbookError('usage', advice)))
}

function keyOf({ headers }: Request): string {
  return parsePart(WRITE_KEY_HEADER, z.string().min(16).max(100), headers.get(WRITE_KEY_HEADER))
}

export async function GET({ nextUrl, signal }: NextRequest, { params }: RouteContext): Promise<Response> {
  const read = reads.get((await params).name)
  if (!read) return respondToUnknown()
  return respond(async (store, access) => {
    const sent = parseSentJson('input', nextUrl.searchParams.get('input') ?? '')
    return read.run(await contextOf(store, access, signal), parsePart('input', read.input, sent))
  }, read.role)
}

export async function POST(request: Request, { params }: RouteContext): Promise<Response> {
  const write = writes.get((await params).name)
  if (!write) return respondToUnknown()
  const { signal } = request
  return respond(async (store, access) => {
    const input = await readBody(request, write.input)
    const context = await contextOf(store, access, signal)
    const run = (commit: () => Promise<void>): Promise<unknown> => write.run({ ...context, commit }, input)
    if (write.isIdempotent) return run(async () => {})
    return writeOnce(store, { key: keyOf(request), canBeWithdrawn: write.canBeWithdrawn, signal }, run)
  }, write.role)
}

/** Withdraws a write that was sent. It answers whether that came in time. */
export async function DELETE(request: Request, { params }: RouteContext): Promise<Response> {
  const write = writes.get((await params).name)
  if (!write) return respondToUnknown()
  return respond(async (store) => !write.isIdempotent && withdrawWrite(store, keyOf(request)), write.role)
}
