import type { Store } from './store'

// Next.js bundles its own copy of each module, so the server hands its store to the pages through a global.
const STORE_KEY = Symbol.for('trialbook.store')
const holder = globalThis as { [STORE_KEY]?: Store }

export function shareStore(store: Store): void {
  holder[STORE_KEY] = store
}

export function sharedStore(): Store {
  const store = holder[STORE_KEY]
  if (!store) throw new Error('The pages need a store: start them with `trialbook serve`, not with `next`.')
  return store
}
