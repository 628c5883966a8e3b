import { createReadStream, createWriteStream } from 'node:fs'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { and, eq } from 'drizzle-orm'
import { artifacts } from '@/db/schema'
import type { Artifact } from '@/lib/domain/trial/artifact'
import { TrialbookError } from '@/lib/domain/errors'
import { type ExecutionKey, recordAll } from '@/lib/domain/recorder'
import { createScratch, removeScratch } from '@/lib/system/scratch'
import { digestOfStream } from '../blobs'
import { createStoreRecorder } from '../recorder/store-recorder'
import type { Store } from '../store'
import { checkStarted, findExecution, isFinished } from './hosted-execution'
import { heartbeatNow } from './published-job'

async function findArtifact({ db }: Store, key: ExecutionKey, wanted: string): Promise<Artifact | undefined> {
  const { trial_id, execution_id, path, role, media_type, sha256, size } = artifacts
  const [artifact] = await db
    .select({ path, role, media_type, sha256, size })
    .from(artifacts)
    .where(and(eq(trial_id, key.trial_id), eq(execution_id, key.execution_id), eq(path, wanted)))
  return artifact
}

/** The same bytes may come again, and other bytes may not. */
export async function addUpload(
  store: Store,
  id: string,
  upload: Pick<Artifact, 'path' | 'role' | 'media_type'>,
  bytes: AsyncIterable<Uint8Array>,
): Promise<Artifact> {
  const execution = await findExecution(store, id)
  const { key, job } = execution
  checkStarted(execution)
  const scratch = createScratch(store.home)
  try {
    const file = join(scratch, 'upload')
    await pipeline(bytes, createWriteStream(file))
    const sha256 = await digestOfStream(createReadStream(file))
    if (!isFinished(execution) && !(await findArtifact(store, key, upload.path))) {
      await recordAll(createStoreRecorder(store, job.id), [
        { type: 'add_artifact', ...key, ...upload, content: { file } },
        heartbeatNow(job.run),
      ])
    }
    // Read back, since another request may have been quicker.
    const stored = await findArtifact(store, key, upload.path)
    if (stored?.sha256 === sha256) return stored
    const cause = stored
      ? `it is stored as ${stored.sha256}, and this is ${sha256}`
      : 'the execution has ended'
    throw new TrialbookError('conflict', `"${upload.path}" cannot be added to ${id}: ${cause}.`)
  } finally {
    removeScratch(scratch)
  }
}
