/** The value at a path such as `address.city` or `items.0`, or undefined. A name may hold dots itself. */
export function valueAt(whole: unknown, path: string): unknown {
  const own = (value: unknown, key: string): unknown =>
    typeof value === 'object' && value !== null && Object.hasOwn(value, key)
      ? (value as Record<string, unknown>)[key]
      : undefined
  const direct = own(whole, path)
  return direct === undefined ? path.split('.').reduce(own, whole) : direct
}
