import { statSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { dirname } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Program } from '@babel/types'
import { createPathsMatcher, getTsconfig } from 'get-tsconfig'
import { createJiti, type TransformOptions, type TransformResult } from 'jiti'
import { messageOf } from '@/lib/domain/errors'
import { importsIn } from '../pins/syntax'

/** get-tsconfig names what it has read only in the keys of its cache. */
const FILE_READ = /^readFileSync:(.+):utf8$/

interface PathAliases {
  /** The paths that a specifier may stand for, in the order to try them. */
  match?: ((specifier: string) => string[]) | null
  /** The nearest tsconfig.json or jsconfig.json, and the local files that it extends. */
  configFiles: string[]
  /** Why it cannot be read. That is no error until an import needs it. */
  fault?: string
}

const aliasesByFolder = new Map<string, PathAliases>()

function readAliases(folder: string): PathAliases {
  const cache = new Map<string, unknown>()
  try {
    const config = getTsconfig(folder, 'tsconfig.json', cache) ?? getTsconfig(folder, 'jsconfig.json', cache)
    const read = [...cache.keys()].flatMap((key) => FILE_READ.exec(key)?.[1] ?? [])
    const configFiles = read.filter((path) => !path.includes('/node_modules/'))
    return { match: config && createPathsMatcher(config), configFiles }
  } catch (error) {
    return { configFiles: [], fault: messageOf(error) }
  }
}

export function pathAliasesOf(file: string): PathAliases {
  const folder = dirname(file)
  const aliases = aliasesByFolder.get(folder) ?? readAliases(folder)
  aliasesByFolder.set(folder, aliases)
  return aliases
}

/**
 * The file that an alias stands for, or null. Unlike jiti's own `tsconfigPaths`, an installed package of that name
 * wins, so that an alias never changes the code or the pins of an eval that loads without it.
 */
export function resolveAlias(specifier: string, from: string): string | null {
  if (specifier === 'trialbook' || specifier.startsWith('/') || isBuiltin(specifier)) return null
  const paths = pathAliasesOf(from).match?.(specifier) ?? []
  if (paths.length === 0) return null
  const resolver = createJiti(from, { fsCache: false })
  const find = (name: string): string | undefined => resolver.esmResolve(name, { try: true })
  const url = find(specifier) ? undefined : paths.map(find).find((each) => each?.startsWith('file:'))
  const path = url && fileURLToPath(url)
  return path && statSync(path, { throwIfNoEntry: false })?.isFile() ? path : null
}

const compiler = createJiti(import.meta.url, { fsCache: false })

/** Compiles a module as jiti does, with each aliased file's path in the place of its alias. */
export function transformWithAliases(options: TransformOptions): TransformResult {
  function replaceAliases({ node }: { node: Program }): void {
    for (const { literal, specifier } of importsIn(node)) {
      const value = options.filename && resolveAlias(specifier, options.filename)
      if (value) Object.assign(literal, { type: 'StringLiteral', value })
    }
  }
  const babel = { ...options.babel, plugins: [{ visitor: { Program: replaceAliases } }] }
  return { code: compiler.transform({ ...options, babel }) }
}
