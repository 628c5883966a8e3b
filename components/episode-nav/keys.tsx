'use client'

import { type ReactNode, useEffect, useEffectEvent } from 'react'
import { AUDIENCES } from '@/components/timeline/field'

const KEYS = {
  j: 'Next record',
  k: 'Previous record',
  g: 'First record',
  G: 'Last record',
  t: 'Jump to a turn',
  e: 'Next error',
  E: 'Previous error',
  '/': 'Find in this Trial',
  n: 'Next match',
  N: 'Previous match',
  c: 'Copy a link to the record',
  '?': 'List these keys',
}
type Key = keyof typeof KEYS

/** The card of labels and notes acts on these. */
const ANNOTATION_KEYS = {
  a: 'Add a label',
  A: 'Label the selected record',
  m: 'Make a note',
  M: 'Note on the selected record',
  y: 'Confirm a model’s label',
  x: 'Reject a model’s label',
}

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
      className="m-auto max-h-[90dvh] w-2xl max-w-[95vw] gap-x-8 rounded-lg border bg-surface p-4 text-ink shadow-lg backdrop:bg-page/60 md:grid-flow-col md:grid-cols-[15rem_1fr] md:grid-rows-[auto_auto] md:open:grid"
    >
      <h2 className="mb-2 font-semibold">Keys</h2>
      <dl className="space-y-1">
        {Object.entries({ ...KEYS, ...ANNOTATION_KEYS }).map(([key, meaning]) => (
          <div key={key} className="flex justify-between">
            <dt>{meaning}</dt>
            <dd className="min-w-6 rounded border bg-sunken px-1.5 text-center font-mono text-xs/5">
              {/[A-Z]/.test(key) ? `Shift ${key.toLowerCase()}` : key}
            </dd>
          </div>
        ))}
      </dl>
      <h2 className="mb-2 font-semibold max-md:mt-4">Who could see a field</h2>
      <dl className="space-y-1.5 text-xs">
        {Object.values(AUDIENCES).map(({ label, meaning }) => (
          <div key={label}>
            <dt className="font-medium">{label}</dt>
            <dd className="text-muted">{meaning}</dd>
          </div>
        ))}
      </dl>
    </div>
  )
}
