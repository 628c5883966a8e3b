import { useSyncExternalStore } from 'react'
import { useViewer } from '../shell/viewer'

const values = new Map<string, unknown>()
const listeners = new Set<() => void>()

function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

function readValue(key: string): unknown {
  try {
    if (!values.has(key)) values.set(key, JSON.parse(sessionStorage.getItem(key) ?? 'null'))
  } catch {
    // Storage is turned off.
  }
  return values.get(key) ?? null
}

function writeValue(key: string, value: unknown): void {
  values.set(key, value)
  for (const listener of listeners) listener()
  try {
    sessionStorage.removeItem(key)
    if (value !== null) sessionStorage.setItem(key, JSON.stringify(value))
  } catch {
    // Where storage is full or turned off, the value lasts until a reload.
  }
}

/** Null forgets the value. It may be called after its component is gone. */
type SetTabState<Value> = (change: Value | null | ((current: Value | null) => Value)) => void

/** State that outlives its page and a reload, for this person and project in this tab. It starts as null. */
export function useTabState<Value extends object>(name: string): [Value | null, SetTabState<Value>] {
  const { person, project } = useViewer()
  const key = `trialbook/${person?.id ?? ''}/${project?.id ?? ''}/${name}`
  const current = (): Value | null => readValue(key) as Value | null
  return [
    useSyncExternalStore(subscribe, current, () => null),
    (change) => writeValue(key, typeof change === 'function' ? change(current()) : change),
  ]
}
