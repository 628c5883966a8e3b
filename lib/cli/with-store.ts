import { FolderSync } from '@/lib/store/folder-sync'
import { openStore, type Store } from '@/lib/store/store'
import { readSettings } from '@/lib/system/settings'
import { printNote } from './output'

/** Runs a command's work on a store that is up to date with the Job folders, whether or not a server runs. */
export async function withStore<Result>(work: (store: Store) => Promise<Result>): Promise<Result> {
  const store = await openStore(readSettings())
  try {
    await new FolderSync(store, (message) => printNote(`warning: ${message}`)).catchUp()
    return await work(store)
  } finally {
    await store.close()
  }
}
