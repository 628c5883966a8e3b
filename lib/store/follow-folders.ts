import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '@/lib/domain/errors'
import { FolderSync } from './folder-sync'
import type { Store } from './store'

const POLL_INTERVAL_MS = 300

interface FolderFollower {
  stop(): Promise<void>
}

/** Polls, because file events get lost on network drives and in containers. */
export function followJobFolders(store: Store, onWarning: (message: string) => void): FolderFollower {
  const sync = new FolderSync(store, onWarning)
  let stopped = false

  async function follow(): Promise<void> {
    while (!stopped) {
      await sync
        .catchUp()
        .catch((error) => onWarning(`The Job folders cannot be listed: ${messageOf(error)}`))
      await sleep(POLL_INTERVAL_MS)
    }
  }

  const following = follow()
  return {
    stop() {
      stopped = true
      return following
    },
  }
}
