'use client'

import { keepPreviousData, notifyManager, useQuery, useQueryClient } from '@tanstack/react-query'
import { useRef, useSyncExternalStore } from 'react'
import { TrialbookError } from '@/lib/domain/errors'
import { isPlainObject, parseJson } from '@/lib/domain/values/json'
import { VERSION_HEADER } from '@/lib/system/version-header'
import { signInAddress } from './addresses'

export const LIVE_POLL_MS = 1_000
/** Slower, for what can still change under a reader: a new Job, a review, a resume. */
export const IDLE_POLL_MS = 3_000

export async function fetchJson<Data>(url: string, signal?: AbortSignal, init?: RequestInit): Promise<Data> {
  const response = await fetch(url, { ...init, signal })
  if (response.status === 401) location.assign(signInAddress(location.pathname + location.search))
  const body = parseJson(await response.text())
  if (response.ok) return body as Data
  if (!isPlainObject(body)) throw new Error(response.statusText)
  throw new TrialbookError('invalid_input', String(body.detail), {
    fields: body.fields as Record<string, string>,
  })
}

/** What a server component read for the first paint, with the route that gives it again. */
export interface Preloaded<Data> {
  url: string
  data: Data
  version?: number
}

interface ServerDataOptions<Data> {
  preloaded?: Preloaded<Data> | null
  pollMs?: (data: Data) => number | false
  /** Reads again whenever this changes, such as a Job's revision. */
  version?: number
}

type InTurn = <Data>(signal: AbortSignal, read: () => Promise<Data>) => Promise<Data>

/**
 * The server finishes a read even if the browser drops it. So each read waits for the one before, and is never sent if
 * it is outdated by then: a search follows every key, and no queue builds up behind a slow one.
 */
function useOneAtATime(): InTurn {
  const last = useRef<Promise<unknown>>(null)
  return async (signal, read) => {
    await last.current
    signal.throwIfAborted()
    const answer = read()
    last.current = answer.catch(() => {})
    return answer
  }
}

/** Follows a route's JSON. While the URL changes, the last data stays up instead of a blank. */
export function useServerData<Data>(
  url: string,
  { preloaded, pollMs, version }: ServerDataOptions<Data>,
): Data | undefined {
  const inTurn = useOneAtATime()
  const headers: HeadersInit = version === undefined ? {} : { [VERSION_HEADER]: `${version}` }
  const { data } = useQuery({
    queryKey: [url, version],
    queryFn: ({ signal }) => inTurn(signal, () => fetchJson<Data>(url, undefined, { headers })),
    initialData: () => (preloaded?.url === url && version === preloaded.version ? preloaded.data : undefined),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (pollMs && state.data !== undefined ? pollMs(state.data) : false),
    // Each visit brings fresh data from its server component, which an older cached answer would hide.
    gcTime: 0,
  })
  return data
}

/** True while any live figure on the page has stopped updating. */
export function useIsOffline(): boolean {
  const cache = useQueryClient().getQueryCache()
  return useSyncExternalStore(
    (onChange) => cache.subscribe(notifyManager.batchCalls(onChange)),
    () => cache.findAll({ type: 'active' }).some(({ state }) => state.status === 'error'),
    () => false,
  )
}
