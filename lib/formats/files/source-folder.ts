import {
  closeSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs'
import { basename, dirname, join, posix, resolve } from 'node:path'
import type { z } from 'zod'
import { isWithin } from '@/lib/system/paths'
import { formatCount } from '@/lib/values/format'
import { checkShape, checkSize, invalidAt, parseJsonDocument } from './parse'

const MAX_FOLDER_DEPTH = 32
const MAX_FILES_LISTED = 20_000
const HEAD_BYTES = 1 << 16
const LFS_POINTER = 'version https://git-lfs.github.com/spec/'

interface FolderListing {
  files: string[]
  folders: string[]
}

interface Found {
  real: string
  stats: Stats
}

/** Why a file that starts like this has nothing in it to read, if so. */
export function describeMissingContent(text: string): string | null {
  if (text.trim() === '') return 'the file is empty.'
  if (!text.startsWith(LFS_POINTER)) return null
  return 'this is a Git LFS pointer, not the file itself. Fetch the file with `git lfs pull`.'
}

/**
 * A folder being imported. Paths are relative to it and use `/`. Whatever lies outside it, by `..`
 * or by a link, counts as missing.
 */
export class SourceFolder {
  private readonly root: string
  /** Each folder's real path, which costs a system call for every part of it. */
  private readonly realFolders = new Map<string, { real: string; isInside: boolean }>()
  /** A file is mostly looked for, measured and read in a row. */
  private lastFile: (Found & { path: string }) | null = null

  /** `shownAs` is the path as the user gave it, for messages. */
  constructor(
    private readonly shownAs: string,
    /** The real path of the folder that the import began at. */
    readonly boundary = realpathSync(shownAs),
  ) {
    this.root = resolve(shownAs)
  }

  get name(): string {
    return basename(this.root)
  }

  within(path: string): SourceFolder {
    return new SourceFolder(this.placeOf(path), this.boundary)
  }

  placeOf(path: string): string {
    return join(this.shownAs, path)
  }

  /** The file's real path, or null when there is no such file in the folder. */
  find(path: string): string | null {
    return this.findFile(path)?.real ?? null
  }

  /** A file that does not exist has no bytes. */
  sizeOf(path: string): number {
    return this.findFile(path)?.stats.size ?? 0
  }

  /** Sorted by name. Hidden entries and links to folders are left out. */
  list(path = '.'): FolderListing {
    const found = this.resolveInside(path)
    const listing: FolderListing = { files: [], folders: [] }
    if (!found?.stats.isDirectory()) return listing
    for (const entry of readdirSync(found.real, { withFileTypes: true })) {
      const entryPath = posix.join(path, entry.name)
      if (entry.name.startsWith('.')) continue
      if (entry.isDirectory()) listing.folders.push(entryPath)
      else if (entry.isFile() || this.find(entryPath)) listing.files.push(entryPath)
    }
    return { files: listing.files.sort(), folders: listing.folders.sort() }
  }

  allFiles(): string[] {
    const found: string[] = []
    const visit = (path: string, depth: number): void => {
      const { files, folders } = this.list(path)
      for (const file of files) found.push(file)
      if (depth > MAX_FOLDER_DEPTH || found.length > MAX_FILES_LISTED) {
        const limits = `${formatCount(MAX_FILES_LISTED)} files or ${MAX_FOLDER_DEPTH} levels of folders`
        throw invalidAt(this.shownAs, `it is past the limit of ${limits}.`)
      }
      for (const folder of folders) visit(folder, depth + 1)
    }
    visit('.', 0)
    return found
  }

  /** Enough of a file's start to tell its format by. Empty when there is no such file. */
  readHead(path: string): string {
    const file = this.find(path)
    if (file === null) return ''
    const buffer = Buffer.allocUnsafe(HEAD_BYTES)
    const descriptor = openSync(file, 'r')
    try {
      return new TextDecoder().decode(buffer.subarray(0, readSync(descriptor, buffer)))
    } finally {
      closeSync(descriptor)
    }
  }

  readBytes(path: string): Buffer {
    const file = this.findFile(path)
    if (file === null) throw invalidAt(this.placeOf(path), 'there is no such file in the imported folder.')
    checkSize(file.stats.size, 'file', () => this.placeOf(path))
    return readFileSync(file.real)
  }

  readText(path: string): string {
    return new TextDecoder().decode(this.readBytes(path))
  }

  readJson<Value>(path: string, schema: z.ZodType<Value>): Value {
    const place = this.placeOf(path)
    const text = this.readText(path)
    const missing = describeMissingContent(text)
    if (missing) throw invalidAt(place, missing)
    return checkShape(schema, parseJsonDocument(text, place), () => place)
  }

  private findFile(path: string): Found | null {
    if (this.lastFile?.path === path) return this.lastFile
    const found = this.resolveInside(path)
    if (!found?.stats.isFile()) return null
    this.lastFile = { ...found, path }
    return found
  }

  private resolveInside(path: string): Found | null {
    const given = resolve(this.root, path)
    const parent = dirname(given)
    try {
      let folder = this.realFolders.get(parent)
      if (!folder) {
        const real = realpathSync.native(parent)
        this.realFolders.set(parent, (folder = { real, isInside: isWithin(this.boundary, real) }))
      }
      let real = join(folder.real, basename(given))
      let stats = lstatSync(real, { throwIfNoEntry: false })
      const isLink = stats?.isSymbolicLink()
      if (isLink) {
        real = realpathSync.native(real)
        stats = statSync(real)
      }
      const isInside = (folder.isInside && !isLink) || isWithin(this.boundary, real)
      return stats && isInside ? { real, stats } : null
    } catch {
      // A path from a file can fail in many ways: missing, too long, a loop of links.
      return null
    }
  }
}
