import { useLayoutEffect, useState } from 'react'

/** How much of the window a sticky element covers. It wraps, and may stop being sticky, as the width changes. */
export function useStickyHeight(selector: string): number {
  const [height, setHeight] = useState(0)
  useLayoutEffect(() => {
    const element = document.querySelector<HTMLElement>(selector)
    if (!element) return
    const observer = new ResizeObserver(() =>
      setHeight(getComputedStyle(element).position === 'sticky' ? element.offsetHeight : 0),
    )
    observer.observe(element)
    return () => observer.disconnect()
  }, [selector])
  return height
}
