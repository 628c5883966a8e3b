import { useEffect, useEffectEvent } from 'react'

const TAKES_TEXT = 'input:not([type=radio], [type=range]), textarea, select, dialog'

export function isWithin({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null
}

/** Hands the keys back to the page. */
export function leaveField(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur()
}

/**
 * Runs the action that `actionOf` gives for a key, unless the key is typed into a field or is the browser's own.
 * A key that is held down acts once, so that it never reaches the next Trial, unless it is one of `repeating`.
 */
export function usePageKeys(
  actionOf: (event: KeyboardEvent) => (() => void) | undefined,
  repeating: readonly string[] = [],
): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return
    const action = isWithin(event, TAKES_TEXT) ? undefined : actionOf(event)
    if (!action) return
    event.preventDefault()
    if (event.repeat && !repeating.includes(event.key)) return
    // A button that was clicked before would otherwise take the Enter that follows.
    leaveField()
    action()
  })
  useEffect(() => {
    window.addEventListener('keydown', onKeyDown)
    return () => window.removeEventListener('keydown', onKeyDown)
  }, [])
}
