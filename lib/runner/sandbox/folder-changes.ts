import { createReadStream, readdirSync } from 'node:fs'
import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { digestOfHash } from '@/lib/values/hash'
import {
  type Changes,
  describeChanges,
  type FileChange,
  isGenerated,
  MAX_DIFFED_FILE_BYTES,
  MAX_DIFFED_FILES,
} from './diff'
import { contentOf, type FileSet, findLink, plainFilesOf } from './file-set'

/** No link is followed. */
function* filesIn(root: string, folder = ''): Generator<string> {
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    const path = folder + entry.name
    if (entry.isFile()) yield path
    else if (entry.isDirectory() && !isGenerated(path)) yield* filesIn(root, `${path}/`)
  }
}

async function digestOfFile(path: string): Promise<string> {
  const hash = createHash('sha256')
  await pipeline(createReadStream(path), hash)
  return digestOfHash(hash)
}

/** How a folder of this machine differs from the files that it started with. */
export async function readFolderChanges(start: FileSet, folder: string): Promise<Changes> {
  const starting = new Map(plainFilesOf(start).map((file) => [file.path, file]))
  const present = new Set(filesIn(folder))
  const paths: string[] = []
  for (const path of [...new Set([...starting.keys(), ...present])].sort()) {
    const digest = present.has(path) && starting.has(path) && (await digestOfFile(join(folder, path)))
    if (!isGenerated(path) && digest !== starting.get(path)?.digest) paths.push(path)
  }
  const files: FileChange[] = []
  for (const path of paths.slice(0, MAX_DIFFED_FILES)) {
    const file = starting.get(path)
    const stream = present.has(path) && createReadStream(join(folder, path), { end: MAX_DIFFED_FILE_BYTES })
    files.push({
      path,
      before: file ? await contentOf(file) : null,
      after: stream ? await buffer(stream) : null,
      link: findLink(start, path),
    })
  }
  return describeChanges(files, paths.slice(MAX_DIFFED_FILES))
}
