import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** Searches upwards, because this module sits at one depth in the sources and at another in `dist`. */
function findPackageRoot(directory: string): string {
  const isRoot = existsSync(join(directory, 'package.json')) || dirname(directory) === directory
  return isRoot ? directory : findPackageRoot(dirname(directory))
}

/** A path within the installed package. Not for code that Next.js bundles. */
export function packagePath(...parts: string[]): string {
  return join(findPackageRoot(dirname(fileURLToPath(import.meta.url))), ...parts)
}
