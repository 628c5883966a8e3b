import type { Readable } from 'node:stream'
import { and, eq } from 'drizzle-orm'
import { artifacts } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { Store } from '../store'
import { findTrial } from './trial-row'

export async function openArtifact(
  store: Store,
  { trial_id, execution_id }: ExecutionKey,
  path: string,
): Promise<Readable> {
  const trial = await findTrial(store, trial_id)
  const [artifact] = await store.db
    .select({ sha256: artifacts.sha256 })
    .from(artifacts)
    .where(
      and(
        eq(artifacts.trial_id, trial.id),
        eq(artifacts.execution_id, execution_id),
        eq(artifacts.path, path),
      ),
    )
  if (!artifact) throw new TrialbookError('not_found', `Execution ${execution_id} has no artifact "${path}".`)
  const content = await store.blobs.read(artifact.sha256)
  if (!content) {
    throw new TrialbookError(
      'not_found',
      `"${path}" was recorded, but its bytes are gone from the blob store.`,
    )
  }
  return content
}
