import mime from 'mime'
import { type ArtifactRole, artifactPathSchema } from '@/lib/domain/trial/artifact'
import { checkShape } from '../files/parse'
import type { SourceFolder } from '../files/source-folder'
import type { ImportedArtifact } from './execution-steps'
import type { KeyMask } from './key-mask'

const MAX_BYTES_IN_MEMORY = 4_000_000

interface FileArtifact {
  path: string
  role: ArtifactRole
  mask: KeyMask
}

/** One of the source's files as an artifact of the same path, without the keys that `mask` knows. */
export function fileArtifact(folder: SourceFolder, { path, role, mask }: FileArtifact): ImportedArtifact {
  checkShape(artifactPathSchema, path, () => folder.placeOf(path))
  const file = !mask.hasKeys && folder.sizeOf(path) > MAX_BYTES_IN_MEMORY && folder.find(path)
  return {
    path,
    role,
    media_type: mime.getType(path) ?? (role === 'log' ? 'text/plain' : 'application/octet-stream'),
    content: file ? { file } : mask.scrubBytes(folder.readBytes(path)),
  }
}
