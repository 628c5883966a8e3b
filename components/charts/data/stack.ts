import type { Span } from './marks'

/** Lays the parts end to end from zero. One without a size takes no room. */
export function stack(parts: readonly (Omit<Span, 'from' | 'to'> & { size: number | null })[]): Span[] {
  let end = 0
  return parts.flatMap(({ size, ...span }) => {
    if (!size) return []
    const from = end
    end += size
    return [{ ...span, from, to: end }]
  })
}
