import type { Annotation, AnnotationChange } from './annotation'

/** `given` is as its author left it. A `rejected` or `removed` one is in no count and no filter. */
export type AnnotationState = 'given' | 'confirmed' | 'rejected' | 'removed'

export type NewChange =
  { action: 'remove' | 'confirm' | 'reject'; by: string } | { action: 'rename'; name: string; by: string }

const STATE_AFTER = { remove: 'removed', confirm: 'confirmed', reject: 'rejected' } as const

/** A removal is final. Otherwise the latest name and the latest check hold. */
export function applyChanges({ text, changes }: Annotation): { text: string; state: AnnotationState } {
  let state: AnnotationState = 'given'
  for (const change of changes) {
    if (change.action === 'rename') text = change.name
    else if (state !== 'removed') state = STATE_AFTER[change.action]
  }
  return { text, state }
}

/** Sorts by time, and is equal only for the same change. */
function keyOf(change: AnnotationChange): string {
  const name = change.action === 'rename' ? change.name : null
  return JSON.stringify([new Date(change.at).toISOString(), change.action, change.by, name])
}

/** Two copies of one annotation, with the changes of both. Neither their order nor a repeat alters the result. */
export function mergeAnnotations(kept: Annotation | undefined, other: Annotation): Annotation {
  const changes = new Map([...(kept?.changes ?? []), ...other.changes].map((each) => [keyOf(each), each]))
  return { ...(kept ?? other), changes: [...changes.keys()].sort().map((key) => changes.get(key)!) }
}

/** Null where it would alter nothing. It is dated after the earlier ones, since another machine's clock may be ahead. */
export function withChange(annotation: Annotation, change: NewChange, now: number): Annotation | null {
  const last = annotation.changes.at(-1)
  const at = new Date(Math.max(now, last ? Date.parse(last.at) + 1 : 0)).toISOString()
  const changed = { ...annotation, changes: [...annotation.changes, { ...change, at }] }
  const [before, after] = [applyChanges(annotation), applyChanges(changed)]
  return before.text === after.text && before.state === after.state ? null : changed
}
