'use client'

import { type ReactNode, useEffect, useEffectEvent } from 'react'

const KEYS = {
  j: 'Next record',
  k: 'Previous record',
  g: 'First record',
  G: 'Last record',
  t: 'Jump to a turn',
  e: 'Next error',
  E: 'Previous error',
  '/': 'Find in the episode',
  n: 'Next match',
  N: 'Previous match',
  c: 'Copy a link to the record',
  '?': 'List these keys',
}
type Key = keyof typeof KEYS

const TAKES_KEYS = 'input:not([type=checkbox]), textarea, select, [contenteditable], dialog, [role=dialog]'

function isKey(key: string): key is Key {
  return Object.hasOwn(KEYS, key)
}

/** Leaves alone what is typed into a field, and the browser's own shortcuts. */
export function useEpisodeKeys(actions: Record<Key, () => void>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!isKey(event.key) || event.ctrlKey || event.metaKey || event.altKey) return
    if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return
    event.preventDefault()
    actions[event.key]()
  })
  useEffect(() => {
    window.addEventListener('keydown', onKeyDown)
    return () => window.removeEventListener('keydown', onKeyDown)
  }, [])
}

export function KeyList({ id }: { id: string }): ReactNode {
  return (
    <div
      id={id}
      popover="auto"
      role="group"
      aria-label="Keys"
      className="m-auto w-72 rounded-lg border bg-surface p-4 text-ink shadow-lg backdrop:bg-page/60"
    >
      <h2 className="mb-2 font-semibold">Keys</h2>
      <dl className="space-y-1">
        {Object.entries(KEYS).map(([key, meaning]) => (
          <div key={key} className="flex justify-between">
            <dt>{meaning}</dt>
            <dd className="min-w-6 rounded border bg-sunken px-1.5 text-center font-mono text-xs/5">
              {/[A-Z]/.test(key) ? `Shift ${key.toLowerCase()}` : key}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  )
}
