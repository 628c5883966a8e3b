import { afterAll, beforeAll } from 'vitest'
import { openStore, type Store } from '@/lib/store/store'
import { createTestDatabase } from './database'

export async function createTestStore() {
  const { settings, cleanUp } = await createTestDatabase()
  const store = await openStore(settings)
  return {
    store,
    settings,
    async cleanUp() {
      await store.close()
      await cleanUp()
    },
  }
}

/** One store for a whole test file. Its fields are there once the tests start. */
export function storeForSuite(): Store {
  const store = {} as Store
  let cleanUp = async () => {}
  beforeAll(async () => {
    const created = await createTestStore()
    Object.assign(store, created.store)
    cleanUp = created.cleanUp
  })
  afterAll(() => cleanUp())
  return store
}
