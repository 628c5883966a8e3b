import { relative, resolve } from 'node:path'
import { messageOf } from '@/lib/domain/errors'
import { packagePath } from '@/lib/system/package-root'
import { pathAliasesOf } from './path-aliases'

const STACK_FRAME = /^ +at (?:async )?(?:.*\()?(?:file:\/\/)?(\/.+?\.[cm]?[jt]sx?):(\d+):\d+/gm
/** How a call of an imported name reads once it is compiled. */
const MISSING_EXPORT = /^(?:\(0 ?, _\w+\.([\w$]+)\)|_\w+\.([\w$]+)) is not a (function|constructor)/
const SYNTAX_ERROR = /^ParseError: ([^]*?)\s+(\/.+):(\d+):\d+\s*$/
const MISSING_MODULE = /^Cannot find (?:module|package) '([^']+)'/

function isAuthors(path: string): boolean {
  return !path.includes('/node_modules/') && !['dist', 'lib'].some((own) => path.startsWith(packagePath(own)))
}

/** The innermost place in the author's own code. Lines survive compilation, but columns do not. */
function placeOf(error: unknown): string | null {
  const frames = error instanceof Error ? (error.stack ?? '') : ''
  for (const [, path = '', line] of frames.matchAll(STACK_FRAME)) {
    if (isAuthors(path)) return `${relative('.', path)}:${line}`
  }
  return null
}

function causeOf(error: unknown): string {
  const message = messageOf(error)
  const [, called, constructed, kind] = MISSING_EXPORT.exec(message) ?? []
  if (kind)
    return `the import "${called ?? constructed}" is not a ${kind}. Check that its module exports that name.`
  const [, missing] = MISSING_MODULE.exec(message) ?? []
  if (missing === undefined) return message
  return /^[./]/.test(missing)
    ? `there is no file "${missing}" to import. Check the path, which starts from the importing file.`
    : `"${missing}" is not installed. Install it with npm or, for a file of your own, start its path with "./" or match it in the "paths" of tsconfig.json.`
}

/** Adds the file and line to a TypeError or ReferenceError. Other errors were thrown on purpose, and keep their message. */
export function explainThrown(error: unknown): string {
  const place = error instanceof TypeError || error instanceof ReferenceError ? placeOf(error) : null
  return place ? `${place}: ${causeOf(error)}` : messageOf(error)
}

export function explainLoadFailure(error: unknown, file: string): string {
  const [, fault, path, line] = SYNTAX_ERROR.exec(messageOf(error)) ?? []
  if (path) return `${relative('.', path)}:${line} has a syntax error, on that line or just before: ${fault}`
  const aliasFault = MISSING_MODULE.test(messageOf(error)) && pathAliasesOf(resolve(file)).fault
  const note = aliasFault ? ` The project's tsconfig.json cannot be read: ${aliasFault}` : ''
  return `${placeOf(error) ?? file} could not be loaded: ${causeOf(error).replace(/\s*\n\s*/g, ' ')}${note}`
}
