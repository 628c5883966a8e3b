import type { ExecutionKey } from '@/lib/domain/recorder'
import { type MediaArtifact, MediaFiles } from '@/lib/formats/media/media-files'
import { bytesWithoutSecrets, knownKeys } from '../models/keys'
import type { PlayStep } from '../player'

/** One execution's images and files. Each that is not yet `stored` is emitted as an artifact. */
export function openExecutionMedia(
  key: ExecutionKey,
  emit: (step: PlayStep) => void,
  stored: readonly MediaArtifact[] = [],
): MediaFiles {
  return new MediaFiles(({ content, ...file }) => {
    emit({ type: 'add_artifact', ...key, ...file, content: bytesWithoutSecrets(content, knownKeys()) })
  }, stored)
}
