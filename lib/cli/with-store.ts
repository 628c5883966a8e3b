import { FolderSync } from '@/lib/store/folder-sync'
import { openStore, type Store } from '@/lib/store/store'
import { readSettings } from '@/lib/system/settings'
import { printNote } from './output'

/** Runs a command's work on a store that is up to date with the Job folders, whether or not a server runs. */
export async function withStore<Result>(
  work: (store: Store, sync: FolderSync) => Promise<Result>,
): Promise<Result> {
  const store = await openStore(readSettings())
  try {
    const sync = new FolderSync(store, (message) => printNote(`warning: ${message}`))
    await sync.catchUp()
    return await work(store, sync)
  } finally {
    await store.close()
  }
}
