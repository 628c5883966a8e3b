import { isTrialbookError, TrialbookError } from '@/lib/domain/errors'
import type { FolderSync } from '@/lib/store/folder-sync'
import type { Store } from '@/lib/store/store'
import { withSyncedStore } from '@/lib/store/with-synced-store'
import { readSettings } from '@/lib/system/settings'
import { printNote } from './output'
import { storingNotes } from './progress/storing-notes'

export type WithStore = typeof withStore

/** Some commands go on to ask the hosted project, so one that does not says so. */
async function sayWhereItLooked(error: unknown): Promise<never> {
  if (!isTrialbookError(error) || !error.missing) throw error
  const { hasHostedProject } = await import('./hosted/hosted-store')
  if (!hasHostedProject()) throw error
  const advice = `This command looks for a ${error.missing} only on this machine. For one in the hosted project, use its page there, or export its Job there as a zip and import that here.`
  throw new TrialbookError(error.code, `${error.message}\n${advice}`, { cause: error })
}

export function withStore<Result>(
  work: (store: Store, sync: FolderSync) => Promise<Result>,
): Promise<Result> {
  return withSyncedStore(
    readSettings(),
    (message) => printNote(`warning: ${message}`),
    work,
    storingNotes(printNote),
  ).catch(sayWhereItLooked)
}
