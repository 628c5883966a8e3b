import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { type ArtifactRole, artifactPathSchema } from '@/lib/domain/trial/artifact'
import { digestOfHash } from '@/lib/values/hash'
import { sizeOf } from '../files/json-lines'
import type { SourceFolder } from '../files/source-folder'
import type { ImportedArtifact } from '../import/execution-steps'
import { fileArtifact } from '../import/file-artifact'
import { orWarn, type Warn } from '../import/import-format'
import type { KeyMask } from '../import/key-mask'
import { manifestSchema } from './documents'
import { readOptional } from './optional-file'
import type { FoundExecution } from './trial-folder'

/** Plural adds to these after it has taken their digests. */
const APPENDED_LATER = ['rewards.jsonl', 'metrics.jsonl']

const ROLE_BY_PATH: readonly [RegExp, ArtifactRole][] = [
  [/^logs\/|^artifacts\/logs\.txt$/, 'log'],
  [/^(?!artifacts\/)|^artifacts\/(manifest\.json|episode\.jsonl|.*trajectory.*)$/, 'original'],
]

async function digestOfFile(file: string): Promise<string> {
  const hash = createHash('sha256')
  for await (const chunk of createReadStream(file)) hash.update(chunk)
  return digestOfHash(hash)
}

/** The files that the receipt and the manifest list, each held against its digest. */
export async function checkArtifacts({ folder, result }: FoundExecution, warn: Warn): Promise<string[]> {
  const manifest = readOptional(folder, 'artifacts/manifest.json', manifestSchema, warn)?.artifacts ?? []
  const listed = new Map([
    ...manifest.map(({ path, sha256 }) => [path, sha256] as const),
    ...Object.entries(result.receipt.artifact_hashes),
  ])
  const found: string[] = []
  for (const [name, digest] of listed) {
    if (!artifactPathSchema.safeParse(name).success) {
      warn(`${folder.placeOf('artifacts')}: it lists "${name}", which leaves the folder and is not read.`)
      continue
    }
    const path = `artifacts/${name}`
    const file = folder.find(path)
    if (file === null) {
      warn(`${folder.placeOf(path)}: it is listed, but is not in the imported folder.`)
      continue
    }
    found.push(path)
    // A file that cannot be read is reported when it is to be kept.
    const actual = await digestOfFile(file).catch(() => digest)
    if (digest !== null && actual !== digest && !APPENDED_LATER.includes(name)) {
      warn(`${folder.placeOf(path)}: it does not match its recorded digest, and is kept as it is now.`)
    }
  }
  return found
}

export function* keepFiles(
  folder: SourceFolder,
  paths: Iterable<string>,
  { mask, warn }: { mask: KeyMask; warn: Warn },
): Generator<ImportedArtifact> {
  for (const path of paths) {
    const file = folder.find(path)
    const role = ROLE_BY_PATH.find(([pattern]) => pattern.test(path))?.[1] ?? 'output'
    // The four logs are always there, and mostly empty.
    if (file === null || (role === 'log' && sizeOf(file) === 0)) continue
    const artifact = orWarn(warn, 'The file is not kept.', () => fileArtifact(folder, { path, role, mask }))
    if (artifact) yield artifact
  }
}
