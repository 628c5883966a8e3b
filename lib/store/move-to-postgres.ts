import { existsSync } from 'node:fs'
import { layoutOf } from '@/db/embedded/layout'
import { TrialbookError } from '@/lib/domain/errors'
import { findServer } from '@/lib/system/server-address'
import type { Settings } from '@/lib/system/settings'
import { type CopyReport, copyStore } from './copy-store'
import { openStore } from './store'

/** From the home's own database and blobs, to those that the settings name. */
export async function moveToPostgres(settings: Settings): Promise<CopyReport> {
  const { home, databaseUrl } = settings
  if (databaseUrl === null)
    throw new TrialbookError('usage', 'Set DATABASE_URL to the PostgreSQL to move to.')
  if (!existsSync(layoutOf(home).data)) {
    throw new TrialbookError(
      'not_found',
      `${home} has no embedded database. Set TRIALBOOK_HOME to the home to move.`,
    )
  }
  const server = findServer(home)
  if (server) {
    throw new TrialbookError(
      'conflict',
      `Stop the server at ${server} first: what it stores now would be left behind.`,
    )
  }
  const target = await openStore(settings)
  try {
    const source = await openStore({ home, databaseUrl: null })
    return await copyStore(source, target).finally(source.close)
  } finally {
    await target.close()
  }
}
