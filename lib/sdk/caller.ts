import { existsSync, realpathSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

/** The file whose code called `callee`, or null where that code is in no file, as in a REPL. */
export function callerOf(callee: (...args: never[]) => unknown): string | null {
  const { prepareStackTrace, stackTraceLimit } = Error
  const trace: { stack?: NodeJS.CallSite[] } = {}
  let name: string | null | undefined
  try {
    Error.prepareStackTrace = (_error, sites) => sites
    Error.stackTraceLimit = 5
    Error.captureStackTrace(trace, callee)
    // Built-in functions such as `map` have no file.
    name = trace.stack?.map((site) => site.getFileName()).find(Boolean)
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit })
  }
  const path = name?.startsWith('file:') ? fileURLToPath(name) : name
  return path && existsSync(path) ? realpathSync(path) : null
}

/** A relative path starts from the caller's folder or, where there is none, from the working directory. */
export function pathFrom(caller: string | null, file: string | URL): string {
  return file instanceof URL ? fileURLToPath(file) : resolve(caller ? dirname(caller) : '.', file)
}
