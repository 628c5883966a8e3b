'use client'

import { useQueryClient } from '@tanstack/react-query'
import { useRef } from 'react'
import { messageOf, TrialbookError } from '@/lib/domain/errors'
import type { Answer, Input, WriteName } from '@/lib/page-api'
import { PAGE_API_ROOT, WRITE_KEY_HEADER } from '@/lib/page-api/read'
import { inProject } from '@/lib/viewing/project-address'
import { isTemporary, projectOfTab, request } from './request'

export const UNANSWERED_WRITE_ADVICE = 'This may or may not have been done. Try again: it counts only once.'

const RETRY_DELAYS_MS = [500, 1_000, 2_000]

export function addressOfWrite(name: WriteName): string {
  return inProject(`${PAGE_API_ROOT}/${name}`, projectOfTab())
}

/** One try, for a write that is idempotent and whose caller decides itself when to try again. */
export function sendWrite<Name extends WriteName>(
  name: Name,
  input: Input<Name>,
  init?: RequestInit,
): Promise<Answer<Name>> {
  const body = JSON.stringify(input)
  return request(addressOfWrite(name), { ...init, method: 'POST', body }) as Promise<Answer<Name>>
}

/** `crypto.randomUUID` is missing on a page that is served without TLS. */
export function randomWriteKey(): string {
  return crypto.getRandomValues(new Uint32Array(5)).join('-')
}

async function sendUntilAnswered<Result>(send: () => Promise<Result>): Promise<Result> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await send()
    } catch (error) {
      if (!isTemporary(error)) throw error
    }
    await new Promise((resolve) => setTimeout(resolve, delay))
  }
  return send()
}

/** Rejects with the signal's reason once the server has withdrawn the write. If that comes too late, it never settles. */
function withdrawOnAbort(name: WriteName, headers: HeadersInit, signal?: AbortSignal): Promise<never> {
  const withdraw = (): Promise<unknown> => request(addressOfWrite(name), { method: 'DELETE', headers })
  return new Promise((_, reject) =>
    signal?.addEventListener('abort', async () => {
      if (await sendUntilAnswered(withdraw).catch(() => false)) reject(signal.reason)
    }),
  )
}

export type Write = <Name extends WriteName>(
  name: Name,
  input: Input<Name>,
  /** Aborting it withdraws the write, if the server has not yet begun to change anything. */
  signal?: AbortSignal,
) => Promise<Answer<Name>>

/** Reads again all that is on screen and can change. */
export function useRereadAll(): () => Promise<void> {
  const client = useQueryClient()
  return () => client.invalidateQueries({ predicate: ({ meta }) => meta?.isFixed === false })
}

/**
 * The one way for a page to write. A write that gets no answer is sent again under the same key, and so is the same
 * one when the person presses again, so the server does it once. What is on screen is then read anew, unless the
 * page is about to be left.
 */
export function useWrite({ leavesPage = false } = {}): Write {
  const rereadAll = useRereadAll()
  const unanswered = useRef<{ content: string; key: string }>(null)
  return async <Name extends WriteName>(
    name: Name,
    input: Input<Name>,
    signal?: AbortSignal,
  ): Promise<Answer<Name>> => {
    const content = JSON.stringify([name, input])
    const sent =
      unanswered.current?.content === content ? unanswered.current : { content, key: randomWriteKey() }
    const headers = { [WRITE_KEY_HEADER]: sent.key }
    const answer = sendUntilAnswered(() => sendWrite(name, input, { headers }))
    unanswered.current = sent
    try {
      const result = await Promise.race([answer, withdrawOnAbort(name, headers, signal)])
      unanswered.current = null
      return result
    } catch (error) {
      if (!isTemporary(error)) {
        unanswered.current = null
        throw error
      }
      throw new TrialbookError('unavailable', `${messageOf(error)} ${UNANSWERED_WRITE_ADVICE}`)
    } finally {
      if (!leavesPage) void rereadAll()
    }
  }
}
