const READERS = Symbol('readers')
type Readers = Record<string, () => unknown>

const descriptors = new Map<string, PropertyDescriptor>()

function descriptorOf(name: string): PropertyDescriptor {
  function get(this: { [READERS]: Readers }): unknown {
    return this[READERS][name]!()
  }
  if (!descriptors.has(name)) descriptors.set(name, { enumerable: true, get })
  return descriptors.get(name)!
}

/**
 * Getters for an object that each execution makes anew. All such objects share one function for a name: V8 keeps a
 * getter until its next full collection, and a closure would keep its whole execution with it.
 */
export function getters(readers: Readers): PropertyDescriptorMap {
  const named = Object.keys(readers).map((name) => [name, descriptorOf(name)])
  return Object.fromEntries([[READERS, { value: readers }], ...named])
}
