import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { ExecutionKey } from '@/lib/domain/recorder'
import { readDocument } from './documents'
import { executionDirectory, MANIFEST_FILE, manifestSchema } from './layout'

/** The file that holds each of an execution's artifacts, by the artifact's path. Empty without a folder. */
export function findArtifactFiles(jobDirectory: string, key: ExecutionKey): Map<string, string> {
  const directory = executionDirectory(jobDirectory, key)
  const manifest = join(directory, MANIFEST_FILE)
  const { artifacts = [] } = existsSync(manifest) ? readDocument(manifest, manifestSchema) : {}
  return new Map(artifacts.flatMap(({ path, file }) => (file ? [[path, join(directory, file)]] : [])))
}
