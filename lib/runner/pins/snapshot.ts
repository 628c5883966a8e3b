import { mkdir, writeFile } from 'node:fs/promises'
import { dirname, join, relative, sep } from 'node:path'
import type { SourceFiles } from './source-file'

export const SOURCES_FOLDER = 'sources'

/** The eval file and the local files that it reaches, by their paths from the folder that holds them all. */
export interface Snapshot {
  evalFile: string
  files: Map<string, Uint8Array>
}

export function takeSnapshot(evalFile: string, sources: SourceFiles): Snapshot {
  const paths = sources.withImports([evalFile])
  let root = dirname(evalFile)
  while (paths.some((path) => relative(root, path).startsWith(`..${sep}`))) root = dirname(root)
  const within = (path: string): string => relative(root, path).replaceAll(sep, '/')
  const files = new Map(paths.map((path) => [within(path), sources.read(path).bytes]))
  return { evalFile: within(evalFile), files }
}

export async function writeSnapshot(jobDirectory: string, { files }: Snapshot): Promise<void> {
  for (const [path, bytes] of files) {
    const target = join(jobDirectory, SOURCES_FOLDER, path)
    await mkdir(dirname(target), { recursive: true })
    await writeFile(target, bytes)
  }
}
