import { randomUUID } from 'node:crypto'
import { cache, type ReactNode } from 'react'
import { parsePart } from '@/lib/api/read-request'
import { READS } from '@/lib/page-api'
import type { ReadDeclaration } from '@/lib/page-api/declare'
import { keyOfRead, type Read } from '@/lib/page-api/read'
import { stringifyJson } from '@/lib/values/json'
import { contextOf } from './authorize'
import { load } from './load'
import { type PreloadedRead, PreloadedReads } from './preloaded-reads'

const readsOfRequest = cache(() => new Map<string, { name: string; answer: Promise<unknown> }>())

/**
 * Reads on the server, once for each request. `Preloaded` then hands the answer to the browser, whose hook must ask
 * with the same input and version.
 */
export function preload<Data>(read: Read<Data>, version?: number): Promise<Data> {
  const { role, input, run }: ReadDeclaration = READS[read.name]
  const key = keyOfRead(read, version)
  const answer =
    readsOfRequest().get(key)?.answer ??
    load(
      async (store, access) => run(await contextOf(store, access), parsePart('input', input, read.input)),
      role,
    )
  readsOfRequest().set(key, { name: read.name, answer })
  return answer as Promise<Data>
}

/** Answers go as the text that their route would send: React would not carry a lone surrogate over. */
export async function Preloaded({ children }: { children: ReactNode }): Promise<ReactNode> {
  const reads: PreloadedRead[] = []
  for (const [key, { name, answer }] of readsOfRequest())
    reads.push({ key, name, json: stringifyJson(await answer) })
  return (
    <PreloadedReads id={randomUUID()} reads={reads}>
      {children}
    </PreloadedReads>
  )
}
