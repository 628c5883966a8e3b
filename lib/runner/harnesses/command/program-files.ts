import { lstatSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { isAbsolute, join, relative, resolve } from 'node:path'
import { TrialbookError } from '@/lib/domain/errors'
import { isWithin } from '@/lib/system/paths'

const MAX_FILES = 1_000
const MAX_MEGABYTES = 50
/** What tools leave in a folder, as against what its author wrote. */
const NOT_SOURCE = /^(\..*|__pycache__|node_modules)$/
const EXPLICIT_PATH = /^\.\.?(\/|$)/

export interface ProgramFile {
  path: string
  bytes: Buffer
  executable: boolean
}

/** An argument may be any text, such as a prompt too long to be a path. */
function isFile(path: string): boolean {
  try {
    return statSync(path).isFile()
  } catch {
    return false
  }
}

/** The program starts in another folder, so a word that names a path of the author's is made absolute. */
export function resolveWord(word: string, index: number, folder: string): string {
  const path = resolve(folder, word)
  const isPath = index === 0 ? word.includes('/') : EXPLICIT_PATH.test(word) || isFile(path)
  return isPath ? path : word
}

/** The author's files in the command. An interpreter or an installed tool is outside the folder or a link, and is left out. */
export function filesNamedBy(command: readonly string[], folder: string): string[] {
  return command.flatMap((word, index) => {
    const path = resolveWord(word, index, folder)
    if (!isAbsolute(path) || !isFile(path)) return []
    const isElsewhere = isAbsolute(word) && !isWithin(folder, path)
    return isElsewhere || (index === 0 && lstatSync(path).isSymbolicLink()) ? [] : [path]
  })
}

function* walk(folder: string): Generator<string> {
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))
  for (const entry of entries.filter(({ name }) => !NOT_SOURCE.test(name))) {
    if (entry.isDirectory()) yield* walk(join(folder, entry.name))
    else if (entry.isFile()) yield join(folder, entry.name)
  }
}

function* filesAt(paths: readonly string[]): Generator<string> {
  for (const path of paths) {
    const stats = statSync(path, { throwIfNoEntry: false })
    if (stats?.isDirectory()) yield* walk(path)
    else if (stats?.isFile()) yield path
    else
      throw new TrialbookError(
        'not_found',
        `commandHarness: there is no ${relative('.', path)}, which \`files\` names.`,
      )
  }
}

export function readProgramFiles(paths: readonly string[]): ProgramFile[] {
  const files = new Map<string, ProgramFile>()
  let bytesLeft = MAX_MEGABYTES * 1_000_000
  for (const path of filesAt(paths)) {
    if (files.has(path)) continue
    const { size, mode } = statSync(path)
    bytesLeft -= size
    if (bytesLeft < 0 || files.size === MAX_FILES) {
      throw new TrialbookError(
        'invalid_input',
        `commandHarness: with ${relative('.', path)}, the program would pass ${MAX_FILES} files or ${MAX_MEGABYTES} MB. ` +
          'Name fewer, or pass a large one by its absolute path in `env`.',
      )
    }
    files.set(path, { path, bytes: readFileSync(path), executable: (mode & 0o100) !== 0 })
  }
  return [...files.values()]
}
