import { useSyncExternalStore } from 'react'
import type { Unsaved } from './[id]/_session/session'

/** Grades that were not saved, and whose grading page is gone. The next one to open takes them over. */
let left: readonly Unsaved[] = []
const NONE = left
const listeners = new Set<() => void>()

function setLeft(unsaved: readonly Unsaved[]): void {
  left = unsaved
  for (const listener of listeners) listener()
}

export function leaveUnsaved(unsaved: readonly Unsaved[]): void {
  if (unsaved.length > 0) setLeft([...left, ...unsaved])
}

export function takeUnsaved(): readonly Unsaved[] {
  const taken = left
  setLeft(NONE)
  return taken
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

export function useLeftUnsaved(): readonly Unsaved[] {
  return useSyncExternalStore(
    subscribe,
    () => left,
    () => NONE,
  )
}
