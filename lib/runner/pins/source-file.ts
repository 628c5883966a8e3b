import { existsSync, readFileSync, statSync } from 'node:fs'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { parse, type ParserPlugin } from '@babel/parser'
import type { Node, Program } from '@babel/types'
import { createJiti } from 'jiti'
import { messageOf, TrialbookError } from '@/lib/domain/errors'
import { taskFileAt, taskFilesReadBy } from '@/lib/formats/tasks/files-read'
import { digestOfBytes, digestOfValue } from '@/lib/values/hash'
import { pathAliasesOf, resolveAlias } from '../load/path-aliases'
import { specifiersIn } from './syntax'

const CODE_FILE = /\.[cm]?[jt]sx?$/
const LOCAL_SPECIFIER = /^([./#]|file:)/
const CLOSERS = new Set([')', ']', '}'])

/** Finds files as the loader of evals does. */
const resolver = createJiti(import.meta.url, { fsCache: false })

interface Token {
  type: string | { label: string }
  value: unknown
  start: number
  end: number
}

interface ParsedCode {
  program: Program
  /** The words of a piece of code, without its comments, layout or choice of quotes. */
  wordsOf(node: Node): string[]
}

export function isCodeFile(path: string): boolean {
  return CODE_FILE.test(path)
}

export function parseCode(path: string, bytes: Buffer): ParsedCode {
  const text = bytes.toString().replaceAll('\r\n', '\n')
  const plugins: ParserPlugin[] = ['typescript', 'decorators-legacy']
  if (!/\.[cm]?ts$/.test(path)) plugins.push('jsx')
  const options = {
    sourceType: 'module',
    plugins,
    tokens: true,
    attachComment: false,
    errorRecovery: true,
  } as const
  let file: ReturnType<typeof parse>
  try {
    file = parse(text, options)
  } catch (error) {
    throw new TrialbookError('invalid_input', `${path} could not be read as code: ${messageOf(error)}`)
  }
  // The type of a comment is a string, and that of any other token an object.
  const tokens = (file.tokens as Token[]).flatMap(({ type, value, start, end }) => {
    if (typeof type === 'string') return []
    return [{ start, word: type.label === 'string' ? JSON.stringify(value) : text.slice(start, end) }]
  })
  return {
    program: file.program,
    wordsOf: (node) =>
      tokens
        .filter(({ start }) => start >= (node.start ?? 0) && start < (node.end ?? Infinity))
        .map(({ word }) => word)
        // Wrapping a long line adds a comma at its end.
        .filter((word, index, words) => word !== ',' || !CLOSERS.has(words[index + 1] ?? '')),
  }
}

function resolvePath(specifier: string, from: string): string | null {
  if (!LOCAL_SPECIFIER.test(specifier)) return null
  const url = resolver.esmResolve(specifier, { parentURL: pathToFileURL(from), try: true })
  const path = url?.startsWith('file:') ? fileURLToPath(url) : null
  return path && statSync(path, { throwIfNoEntry: false })?.isFile() ? path : null
}

/** The file that a specifier names, or null for a package or a file that is not there. */
export function resolveLocal(specifier: string, from: string): string | null {
  return resolvePath(specifier, from) ?? resolveAlias(specifier, from)
}

export function localFilesIn(node: Node, from: string): string[] {
  return specifiersIn(node).flatMap((specifier) => resolveLocal(specifier, from) ?? [])
}

interface SourceFile {
  bytes: Buffer
  digest: string
  imports: string[]
  /** The files that define the aliases which it uses. They are stored with it, but enter no pin. */
  aliasConfigs?: string[]
}

/** An alias that brings only types is left out: it loads nothing, and stored pins do not cover it. */
function aliasesLoadedBy(path: string, bytes: Buffer, specifiers: string[]): string[] {
  const aliases = specifiers.filter((specifier) => resolveAlias(specifier, path))
  if (aliases.length === 0) return []
  const compiled = resolver.transform({ source: bytes.toString(), filename: path, ts: /tsx?$/.test(path) })
  return aliases.filter((alias) => [...`'"\``].some((quote) => compiled.includes(quote + alias + quote)))
}

function readSourceFile(path: string): SourceFile {
  const taskFile = taskFileAt(path)
  if (taskFile) return { ...taskFile, imports: [] }
  const bytes = readFileSync(path)
  if (!isCodeFile(path)) return { bytes, digest: digestOfBytes(bytes), imports: [] }
  const { program, wordsOf } = parseCode(path, bytes)
  const specifiers = specifiersIn(program)
  const aliases = aliasesLoadedBy(path, bytes, specifiers)
  const modules = specifiers.flatMap(
    (specifier) => (aliases.includes(specifier) ? resolveAlias : resolvePath)(specifier, path) ?? [],
  )
  return {
    bytes,
    digest: digestOfValue(wordsOf(program)),
    imports: [...modules, ...taskFilesReadBy(path)],
    aliasConfigs: aliases.length > 0 ? pathAliasesOf(path).configFiles : [],
  }
}

/** An eval's local files. Each is read once, so that the pins and the snapshot describe the same bytes. */
export class SourceFiles {
  private readonly files = new Map<string, SourceFile>()

  read(path: string): SourceFile {
    const file = this.files.get(path) ?? readSourceFile(path)
    this.files.set(path, file)
    return file
  }

  /**
   * For a process that runs several Jobs: gives the data files that were edited since they were read. Its code may
   * have kept the old content or may read the new, so the file gets a digest that is neither's.
   */
  noteEditedData(): string[] {
    return [...this.files].flatMap(([path, earlier]) => {
      if (isCodeFile(path) || taskFileAt(path) || !existsSync(path)) return []
      const now = readSourceFile(path)
      if (now.bytes.equals(earlier.bytes)) return []
      this.files.set(path, { ...now, digest: digestOfValue([earlier.digest, now.digest]) })
      return path
    })
  }

  /** The files themselves, and all that they import, however indirectly. */
  withImports(paths: Iterable<string>): string[] {
    const reached = new Set(paths)
    for (const path of reached) for (const next of this.read(path).imports) reached.add(next)
    return [...reached]
  }

  /** In the order that the files were reached, which their paths have no part in. */
  digests(paths: Iterable<string>): string[] {
    return this.withImports(paths).map((path) => this.read(path).digest)
  }
}
