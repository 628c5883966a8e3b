import { existsSync, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import dockerignore from '@balena/dockerignore'
import { z } from 'zod'
import type { Files } from '@/lib/contracts/sandbox'
import { TrialbookError } from '@/lib/domain/errors'
import { artifactPathSchema } from '@/lib/domain/trial/artifact'
import { formatCount } from '@/lib/values/format'
import { digestOfBytes, digestOfValue } from '@/lib/values/hash'
import { ExecutionFailure } from '../failure'
import type { ProgramFile } from '../harnesses/command/program-files'
import { keepSecretsOfFile } from '../models/keys'

const MAX_ENTRIES = 20_000
const MAX_MEGABYTES = 500
/** How much a Job keeps a copy of. The rest is pinned all the same. */
const MAX_KEPT_BYTES = 50_000_000
/** What tools leave in a folder, which would change its pin. */
const NOT_CONTENT = /(^|\/)(\.trialbook|\.DS_Store|__pycache__|\.pytest_cache)$/
const USES_CONTEXT = /^\s*(COPY|ADD)\s|--mount=/im

export const filesSchema = z.union(
  [
    z.string().min(1),
    z.instanceof(URL),
    z.record(artifactPathSchema, z.union([z.string(), z.instanceof(Uint8Array)])),
  ],
  'must be the path of a folder or a file, or contents by relative path',
)

export interface PlainFile {
  type: 'file'
  path: string
  digest: string
  executable: boolean
  /** The content itself, or where it is. */
  source: Buffer | string
}

export type Entry =
  PlainFile | { type: 'directory'; path: string } | { type: 'symlink'; path: string; target: string }

/** Files as they were pinned, by their relative paths. */
export interface FileSet {
  entries: readonly Entry[]
  digest: string
}

export function fileSetOf(entries: readonly Entry[]): FileSet {
  const sorted = entries.toSorted((a, b) => (a.path < b.path ? -1 : 1))
  return { entries: sorted, digest: digestOfValue(sorted.map((entry) => ({ ...entry, source: undefined }))) }
}

const NO_FILES = fileSetOf([])

export function fileOfBytes(path: string, bytes: Buffer, executable = false): PlainFile {
  return { type: 'file', path, digest: digestOfBytes(bytes), executable, source: bytes }
}

export function plainFilesOf({ entries }: FileSet): PlainFile[] {
  return entries.filter((entry) => entry.type === 'file')
}

/** The target of the link at this path, if there is one. */
export function findLink({ entries }: FileSet, path: string): string | undefined {
  const entry = entries.find((each) => each.path === path)
  return entry?.type === 'symlink' ? entry.target : undefined
}

/** A file is read anew for each execution, which an edit would let run under the old pin. */
export async function contentOf({ source, digest }: PlainFile): Promise<Buffer> {
  if (typeof source !== 'string') return source
  const bytes = await readFile(source).catch(() => null)
  if (bytes && digestOfBytes(bytes) === digest) return bytes
  const problem = `${relative('.', source)} has changed since the Job began, so it no longer matches its pin.`
  throw new ExecutionFailure('configuration', problem)
}

export function pathOf(place: string | URL, folder: string): string {
  return place instanceof URL ? fileURLToPath(place) : resolve(folder, place)
}

/** Reads the files that one eval names, each folder once however many Tasks share it. */
export class FileReader {
  /** For the Job's copy of its sources. */
  readonly kept = new Map<string, ProgramFile>()
  private keptBytes = 0
  private readonly sets = new Map<string, FileSet>()

  /** A relative path starts from `folder`. */
  read(files: Files | undefined, folder: string): FileSet {
    if (files === undefined) return NO_FILES
    if (typeof files !== 'string' && !(files instanceof URL)) {
      const contents = Object.entries(files).map(([path, text]) => [path, Buffer.from(text)] as const)
      for (const [path, bytes] of contents) keepSecretsOfFile(path, bytes)
      return fileSetOf(contents.map(([path, bytes]) => fileOfBytes(path, bytes)))
    }
    const path = pathOf(files, folder)
    return this.once(path, () => (statSync(path).isDirectory() ? this.walk(path) : [this.readFile(path)]))
  }

  /** The Dockerfile, and as much of its folder as the build can see. */
  readContext(dockerfile: string): FileSet {
    const folder = dirname(dockerfile)
    const build = (): Entry[] => {
      const own = this.readFile(dockerfile)
      if (!USES_CONTEXT.test(readFileSync(dockerfile, 'utf8'))) return [own]
      const rules = join(folder, '.dockerignore')
      const patterns = existsSync(rules) ? this.keep(rules).bytes.toString() : ''
      const ignored = dockerignore({ ignorecase: false }).add(patterns)
      // A pattern with `!` may take back a file within a folder that is left out.
      const isSkipped = (path: string, isFolder: boolean): boolean =>
        path === own.path || (ignored.ignores(path) && !(isFolder && /^!/m.test(patterns)))
      return [own, ...this.walk(folder, isSkipped).filter(({ path }) => !ignored.ignores(path))]
    }
    return this.once(dockerfile, build, 'context')
  }

  keep(path: string): ProgramFile {
    const file = { path, bytes: readFileSync(path), executable: (statSync(path).mode & 0o100) !== 0 }
    if (!this.kept.has(path) && this.keptBytes + file.bytes.length <= MAX_KEPT_BYTES) {
      this.kept.set(path, file)
      this.keptBytes += file.bytes.length
    }
    return file
  }

  private once(path: string, read: () => Entry[], purpose = 'files'): FileSet {
    if (!existsSync(path)) throw new TrialbookError('not_found', `there is no ${relative('.', path)}.`)
    const key = `${purpose} ${path}`
    const set = this.sets.get(key) ?? fileSetOf(read())
    this.sets.set(key, set)
    return set
  }

  private readFile(source: string, path = basename(source)): PlainFile {
    const { bytes, executable } = this.keep(source)
    keepSecretsOfFile(source, bytes)
    return { ...fileOfBytes(path, bytes, executable), source }
  }

  /** A link stays a link, so that none brings in a file from elsewhere on this machine. */
  private walk(root: string, isSkipped?: (path: string, isFolder: boolean) => boolean): Entry[] {
    const entries: Entry[] = []
    const folders = ['']
    let bytes = 0
    for (const folder of folders) {
      const found = readdirSync(join(root, folder), { withFileTypes: true })
      if (folder && found.length === 0) entries.push({ type: 'directory', path: folder.slice(0, -1) })
      for (const each of found) {
        const path = folder + each.name
        const source = join(root, path)
        if (NOT_CONTENT.test(path) || isSkipped?.(path, each.isDirectory())) continue
        if (each.isFile()) bytes += statSync(source).size
        if (entries.length >= MAX_ENTRIES || bytes > MAX_MEGABYTES * 1_000_000) {
          const limit = `${formatCount(MAX_ENTRIES)} files or ${MAX_MEGABYTES} MB`
          throw new TrialbookError('too_large', `${relative('.', root) || root} holds over ${limit}.`)
        }
        if (each.isDirectory()) folders.push(`${path}/`)
        else if (each.isFile()) entries.push(this.readFile(source, path))
        else if (each.isSymbolicLink()) entries.push({ type: 'symlink', path, target: readlinkSync(source) })
      }
    }
    return entries
  }
}
