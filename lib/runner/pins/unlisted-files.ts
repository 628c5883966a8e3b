import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, parse, relative } from 'node:path'
import { groupBy } from '@/lib/results/group'
import { findRepository, isWithin, withAncestors } from '@/lib/system/paths'
import { digestOfValue } from '@/lib/values/hash'
import { isCodeFile, resolveLocal } from './source-file'

export interface Code {
  path: string
  text: string
}

/** Starts the name of a file among what an Agent depends on. */
export const FILE_INPUT = 'the file '

const MODULE_IMPORT = /\b(?:from|import|require)[\s(]*['"]([^'"\s]+)['"]/g
/** In any language, with a dotted name whole. */
const IMPORTED_NAME = /(?:\b(?:import|from|require\w*|source)[\s('"]+[./]*|\.\/)([\w.-]+)/g
/** A name that starts a path, or is quoted alone and is no key. */
const FOLDER_NAME = /(?:['"`]|\}\/)(?:\.{0,2}\/)*([\w-]+)(?:\/|['"`](?!\s*[:\]]))/g
const PROGRAM_FILE = /\.([cm]?[jt]sx?|py|rb|sh)$/
const PROMPT_FILE = /\.(md|txt|ya?ml|toml|j2|jinja2?|prompt)$/
const LOG_FILE = /([\W_]log|[/\\]logs[/\\][^/\\]+)\.txt$/
const NOT_OWN = /^(\.|node_modules$|venv$)/
const MAY_WRITE =
  /\b(writeFile|appendFile|createWriteStream|write_text|child_process|execa|subprocess)|\bopen ?\(.*['"][wa]b?\+?['"]/
const MAX_PATHS_VISITED = 1_000
const MAX_FILE_BYTES = 1_000_000

function capturesOf(pattern: RegExp, text: string): string[] {
  return Array.from(text.matchAll(pattern), ([, capture = '']) => capture)
}

/** The file's own folder and those above it in its project, each with its `src`. */
function foldersAround(path: string): string[] {
  const ancestors = withAncestors(dirname(path))
  // A copy of the pinned files has the working folder's whole path below its own root.
  const working = join('/', relative(parse(path).root, process.cwd()))
  const project = findRepository(dirname(path)) ?? ancestors.findLast((folder) => folder.endsWith(working))
  return ancestors
    .filter((folder, index) => index === 0 || (project && isWithin(project, folder)))
    .flatMap((folder) => [folder, join(folder, 'src')])
    .filter((folder) => statSync(folder, { throwIfNoEntry: false })?.isDirectory())
}

function* filesUsedBy({ path, text }: Code, onlyImported = false): Generator<string> {
  if (isCodeFile(path))
    yield* capturesOf(MODULE_IMPORT, text).flatMap((specifier) => resolveLocal(specifier, path) ?? [])
  const imported = new Set(capturesOf(IMPORTED_NAME, text).flatMap((name) => name.split('.')))
  const quoted = new Set(capturesOf(FOLDER_NAME, text))
  const words = new Set(text.match(/[\w.-]+/g))
  for (const folder of foldersAround(path)) {
    for (const entry of readdirSync(folder)) {
      const { name, ext } = parse(entry)
      const isNamed = !onlyImported && (ext ? words : quoted).has(entry)
      if (imported.has(name) || isNamed) yield join(folder, entry)
    }
  }
}

/** A file or folder of the project that a program's pinned files name or import, and that is not among them. */
export function findUnlistedFile(pinned: readonly Code[]): string | undefined {
  const listed = new Set(pinned.flatMap(({ path }) => withAncestors(path)))
  for (const file of pinned) for (const used of filesUsedBy(file)) if (!listed.has(used)) return used
  return undefined
}

/** The code and prompts that the pinned files lead to. */
function readUnlistedFiles(pinned: readonly Code[], onlyImported: boolean): Code[] {
  const listed = new Set(pinned.flatMap(({ path }) => withAncestors(path)))
  const paths = new Set(pinned.flatMap((file) => [...filesUsedBy(file, onlyImported)]))
  const found = new Map<string, Code>()

  function visit(path: string): Iterable<string> {
    const stats = statSync(path)
    if (stats.isDirectory()) return readdirSync(path).map((entry) => join(path, entry))
    const isProgram = PROGRAM_FILE.test(path)
    const isPrompt = !onlyImported && PROMPT_FILE.test(path) && !LOG_FILE.test(path)
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES || !(isProgram || isPrompt)) return []
    const file = { path, text: readFileSync(path, 'utf8') }
    found.set(realpathSync(path), file)
    return isProgram ? filesUsedBy(file, onlyImported) : []
  }

  let visited = 0
  for (const path of paths) {
    if (listed.has(path) || NOT_OWN.test(basename(path))) continue
    if (++visited > MAX_PATHS_VISITED) break
    try {
      for (const next of visit(path)) paths.add(next)
    } catch {
      // What cannot be read here cannot be read by the Agent either.
    }
  }
  return [...found.values()]
}

/** By file name alone, since a resume may find them in another folder. */
export function digestUnlistedFiles(pinned: readonly Code[]): [string, string][] {
  const imported = readUnlistedFiles(pinned, true)
  // A file that such code names may be its own output, which every Trial changes.
  const mayWrite = [...pinned, ...imported].some(({ text }) => MAY_WRITE.test(text))
  const files = mayWrite ? imported : readUnlistedFiles(pinned, false)
  return Array.from(
    groupBy(files, ({ path }) => basename(path)),
    ([name, namesakes]) => [FILE_INPUT + name, digestOfValue(namesakes.map(({ text }) => text).sort())],
  )
}
