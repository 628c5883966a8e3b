import type { Readable } from 'node:stream'
import type { Artifact } from '@/lib/domain/trial/artifact'
import { TrialbookError } from '@/lib/domain/errors'
import type { ExecutionKey } from '@/lib/domain/recorder'
import { trialIdOfPart, trialPartId } from '@/lib/domain/trial/part-id'
import type { Store } from '../store'
import { getTrial } from './get-trial'
import { openArtifact } from './open-artifact'

interface ListedArtifact extends Artifact, ExecutionKey {
  id: string
}

export function artifactId({ trial_id, execution_id }: ExecutionKey, path: string): string {
  return trialPartId('art', trial_id, [execution_id, path])
}

/** Those of every execution. */
export async function listArtifacts(store: Store, trialId: string): Promise<ListedArtifact[]> {
  const { trial, executions } = await getTrial(store, trialId)
  return executions.flatMap(({ execution_id, artifacts }) => {
    const key = { trial_id: trial.id, execution_id }
    return artifacts.map((artifact) => ({ id: artifactId(key, artifact.path), ...key, ...artifact }))
  })
}

export async function openArtifactById(
  store: Store,
  id: string,
): Promise<{ path: string; content: Readable }> {
  const trialId = trialIdOfPart(id)
  const artifact = trialId && (await listArtifacts(store, trialId)).find((each) => each.id === id)
  if (!artifact) throw new TrialbookError('not_found', `No artifact has the id "${id}".`)
  return { path: artifact.path, content: await openArtifact(store, artifact, artifact.path) }
}
