import type { FolderSync } from '@/lib/store/folder-sync'
import type { Store } from '@/lib/store/store'
import { withSyncedStore } from '@/lib/store/with-synced-store'
import { readSettings } from '@/lib/system/settings'
import { printNote } from './output'
import { storingNotes } from './progress/storing-notes'

export type WithStore = typeof withStore

export function withStore<Result>(
  work: (store: Store, sync: FolderSync) => Promise<Result>,
): Promise<Result> {
  return withSyncedStore(
    readSettings(),
    (message) => printNote(`warning: ${message}`),
    work,
    storingNotes(printNote),
  )
}
