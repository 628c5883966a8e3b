import { useSyncExternalStore } from 'react'

const neverChanges = () => (): void => {}

/** True on the server, and in the browser until it has taken over the server's HTML. */
export function useIsServerPaint(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => false,
    () => true,
  )
}
