import { useLayoutEffect, useState } from 'react'

/** Follows the height of an element that wraps differently at each width. */
export function useHeight(selector: string): number {
  const [height, setHeight] = useState(0)
  useLayoutEffect(() => {
    const element = document.querySelector<HTMLElement>(selector)
    if (!element) return
    const observer = new ResizeObserver(() => setHeight(element.offsetHeight))
    observer.observe(element)
    return () => observer.disconnect()
  }, [selector])
  return height
}
