import { existsSync } from 'node:fs'
import { dirname, isAbsolute, join, relative, sep } from 'node:path'

/** A folder is within itself. Links are not followed. */
export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path)
  return route.split(sep)[0] !== '..' && !isAbsolute(route)
}

export function withAncestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...withAncestors(dirname(folder))]
}

/** The root of the git repository that holds the folder. */
export function findRepository(folder: string): string | undefined {
  return withAncestors(folder).find((each) => existsSync(join(each, '.git')))
}
