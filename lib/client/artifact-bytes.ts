import { openAsBlob, readFileSync, statSync } from 'node:fs'
import { type ArtifactContent, isFile } from '@/lib/domain/trial/artifact'

export function sizeOf(content: ArtifactContent): number {
  return isFile(content) ? statSync(content.file).size : Buffer.byteLength(content)
}

export function toBase64(content: ArtifactContent): string {
  return (isFile(content) ? readFileSync(content.file) : Buffer.from(content)).toString('base64')
}

/** A file is read as it is sent, and again for a retry. */
export async function toBlob(content: ArtifactContent, type: string): Promise<Blob> {
  return isFile(content) ? openAsBlob(content.file, { type }) : new Blob([Buffer.from(content)], { type })
}
