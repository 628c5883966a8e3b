import { existsSync, readdirSync, statSync } from 'node:fs'
import { dirname, join, parse } from 'node:path'
import { isWithin, withAncestors } from '@/lib/system/paths'
import { isCodeFile, resolveLocal } from './source-file'

export interface Code {
  path: string
  text: string
}

const MODULE_IMPORT = /\b(?:from|import|require)[\s(]*['"]([^'"\s]+)['"]/g
/** In any language, with a dotted name whole. */
const IMPORTED_NAME = /(?:\b(?:import|from|require\w*|source)[\s('"]+[./]*|\.\/)([\w.-]+)/g
/** A name that starts a path, or is quoted alone and is no key. */
const FOLDER_NAME = /(?:['"`]|\}\/)(?:\.{0,2}\/)*([\w-]+)(?:\/|['"`](?!\s*[:\]]))/g

function capturesOf(pattern: RegExp, text: string): string[] {
  return Array.from(text.matchAll(pattern), ([, capture = '']) => capture)
}

/** The file's own folder and those above it in its project, each with its `src`. */
function foldersAround(path: string): string[] {
  const ancestors = withAncestors(dirname(path))
  const project = ancestors.find((folder) => existsSync(join(folder, '.git'))) ?? process.cwd()
  return ancestors
    .filter((folder, index) => index === 0 || isWithin(project, folder))
    .flatMap((folder) => [folder, join(folder, 'src')])
    .filter((folder) => statSync(folder, { throwIfNoEntry: false })?.isDirectory())
}

function* filesUsedBy({ path, text }: Code): Generator<string> {
  if (isCodeFile(path))
    yield* capturesOf(MODULE_IMPORT, text).flatMap((specifier) => resolveLocal(specifier, path) ?? [])
  const imported = new Set(capturesOf(IMPORTED_NAME, text).flatMap((name) => name.split('.')))
  const quoted = new Set(capturesOf(FOLDER_NAME, text))
  const words = new Set(text.match(/[\w.-]+/g))
  for (const folder of foldersAround(path)) {
    for (const entry of readdirSync(folder)) {
      const { name, ext } = parse(entry)
      if (imported.has(name) || (ext ? words : quoted).has(entry)) yield join(folder, entry)
    }
  }
}

/** A file or folder of the project that a program's pinned files name or import, and that is not among them. */
export function findUnlistedFile(pinned: readonly Code[]): string | undefined {
  const listed = new Set(pinned.flatMap(({ path }) => withAncestors(path)))
  for (const file of pinned) for (const used of filesUsedBy(file)) if (!listed.has(used)) return used
  return undefined
}
