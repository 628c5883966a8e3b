'use client'

import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useRef, useState } from 'react'
import { useProjectId } from '@/components/shell/viewer'
import { isTrialbookError } from '@/lib/domain/errors'
import { addressOfRead, keyOfRead, type Read } from '@/lib/page-api/read'
import { parseJson } from '@/lib/values/json'
import { inProject } from '@/lib/viewing/project-address'
import { usePreloads } from './preloaded-reads'
import { isTemporary, projectOfTab, request } from './request'

export const LIVE_POLL_MS = 1_000
/** Slower, for what can still change under a reader: a new Job, a review, a resume. */
export const IDLE_POLL_MS = 3_000

const FRESH_MS = 1_000
const KEPT_FIXED_MS = 30_000

export interface ReadOptions<Data> {
  /** Reads again when this changes, such as a Job's revision, in place of polling. */
  version?: number
  /** How often to read again. By default every few seconds, unless there is a `version` or the answer `isFixed`. */
  pollMs?: (data: Data) => number | false
  /** The answer never changes, like an episode's records. All who ask share one request. */
  isFixed?: boolean
  /** The caller says in its own place why the read was refused, so the top bar need not. */
  showsRefusal?: boolean
}

export interface Reading<Data> {
  /** While another input is read, or after a failure, the last answer stays. */
  data: Data | undefined
  /** `data` answers an earlier input or version. */
  isOutdated: boolean
  /** Why the last try failed. A temporary failure is tried again until it succeeds. */
  failure: Error | null
  refetch: () => void
}

/** Reads once, outside a hook. A person who has lost their access is taken to the page that says so. */
export async function fetchRead<Data>(read: Read<Data>, signal?: AbortSignal): Promise<Data> {
  const projectId = projectOfTab()
  try {
    return (await request(addressOfRead(read, projectId), { signal })) as Data
  } catch (error) {
    if (isTrialbookError(error, 'forbidden')) location.assign(inProject('/no-access', projectId))
    throw error
  }
}

/**
 * The server finishes a read even if the browser drops it. So each read waits for the one before, and is never sent if
 * it is outdated by then: a search follows every key, and no queue builds up behind a slow one.
 */
function useFetchInOrder(): typeof fetchRead {
  const last = useRef<Promise<unknown>>(null)
  return async (read, signal) => {
    await last.current
    signal?.throwIfAborted()
    const answer = fetchRead(read)
    last.current = answer.catch(() => {})
    return answer
  }
}

/** The one way for a page to read. It keeps the answer up to date, through outages too. Null reads nothing. */
export function useRead<Data>(read: Read<Data> | null, options: ReadOptions<Data> = {}): Reading<Data> {
  const { version, isFixed = false, showsRefusal = false } = options
  const { pollMs = () => version === undefined && !isFixed && IDLE_POLL_MS } = options
  const { reads, receivedAt } = usePreloads()
  const fetchInOrder = useFetchInOrder()
  const query = useQuery({
    queryKey: [read?.name, read?.input, version],
    queryFn: ({ signal }) => (isFixed ? fetchRead : fetchInOrder)(read as Read<Data>, signal),
    enabled: read !== null,
    initialData() {
      const key = read && keyOfRead(read, version)
      const preloaded = reads.find((each) => each.key === key)
      return preloaded && (parseJson(preloaded.json) as Data)
    },
    initialDataUpdatedAt: receivedAt,
    placeholderData: keepPreviousData,
    retry: (_, error) => isTemporary(error),
    retryDelay: (failures) => Math.min(500 * 2 ** failures, IDLE_POLL_MS),
    refetchInterval: ({ state }) => state.data !== undefined && pollMs(state.data),
    staleTime: isFixed ? Infinity : FRESH_MS,
    // Each visit brings fresh data from the server, which a cached answer would hide. On the server, a timer would
    // hold on to a page's records long after the page was sent.
    gcTime: typeof window === 'undefined' ? Infinity : isFixed ? KEPT_FIXED_MS : 0,
    meta: { isFixed, showsRefusal },
  })
  const [last, setLast] = useState(query.data)
  if (query.data !== undefined && query.data !== last) setLast(query.data)
  return {
    data: query.data === undefined ? last : query.data,
    isOutdated: query.isPlaceholderData || query.data === undefined,
    failure: query.failureReason,
    refetch: () => void query.refetch(),
  }
}

/**
 * For what the page's server component has preloaded, so that there is always an answer. When what it reads is
 * deleted, the page gives way to one that says so, unless it `outlivesDeletion`.
 */
export function usePageRead<Data>(
  read: Read<Data>,
  options: ReadOptions<Data> & { outlivesDeletion?: boolean } = {},
): Data {
  const { reads } = usePreloads()
  const { data, failure } = useRead(read, options)
  if (isTrialbookError(failure, 'not_found') && !options.outlivesDeletion) throw failure
  if (data !== undefined) return data
  // Back can bring a page with the answers for the address that it first had.
  const preloaded = reads.find(({ name }) => name === read.name)
  if (!preloaded) throw new Error(`The page did not preload "${read.name}".`)
  return parseJson(preloaded.json) as Data
}

/** Gives the address of a read, for a link or an image. */
export function useAddressOfRead(): (read: Read) => string {
  const projectId = useProjectId()
  return (read) => addressOfRead(read, projectId)
}
