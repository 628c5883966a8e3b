'use client'

import { notifyManager, useQueryClient } from '@tanstack/react-query'
import { useSyncExternalStore } from 'react'
import { isTemporary } from './request'

/** Why something on the page has stopped being up to date. Null while all is well. */
export function useStaleReason(): string | null {
  const cache = useQueryClient().getQueryCache()
  function findReason(): string | null {
    for (const { state, meta } of cache.findAll({ type: 'active' })) {
      const failure = state.fetchFailureReason
      if (isTemporary(failure)) return `${failure?.message} Trying again…`
      if (failure && !meta?.showsRefusal) return failure.message
    }
    return null
  }
  return useSyncExternalStore(
    (onChange) => cache.subscribe(notifyManager.batchCalls(onChange)),
    findReason,
    () => null,
  )
}
