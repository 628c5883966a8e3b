import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, parse, relative } from 'node:path'
import { TrialbookError } from '@/lib/domain/errors'
import { isMaskedCopy } from '@/lib/domain/secrets'
import { findRepository, isWithin, withAncestors } from '@/lib/system/paths'
import { SOURCES_FOLDER } from '../pins/snapshot'
import type { PinnedInputs } from './pinned-inputs'

const PACKAGES = 'node_modules'

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false
}

function link(target: string, path: string): void {
  if (existsSync(target) && !existsSync(path)) symlinkSync(target, path, 'junction')
}

/**
 * Builds the eval's old surroundings under `stage`: the pinned files at their old paths, and links to
 * whatever else is there today, so that packages and files that were never pinned are found as before.
 */
function rebuild(stage: string, snapshot: string, paths: string[], inputs: PinnedInputs): string {
  const { source_root: root, working_directory } = inputs
  const staged = (path: string): string => join(stage, 'root', relative(parse(path).root, path))
  mkdirSync(staged(root), { recursive: true })
  cpSync(snapshot, staged(root), { recursive: true })
  const projects = [findRepository(root) ?? root, working_directory]
  for (const folder of new Set(paths.flatMap((path) => withAncestors(dirname(join(root, path)))))) {
    if (!existsSync(folder)) continue
    const isProject = projects.some((project) => isWithin(project, folder))
    const names = isProject ? readdirSync(folder) : [PACKAGES, 'package.json']
    for (const name of names) link(join(folder, name), join(staged(folder), name))
  }
  // Above them all, and so searched last.
  for (const folder of withAncestors(process.cwd())) link(join(folder, PACKAGES), join(stage, PACKAGES))
  return staged(root)
}

/** Hands `work` a folder with the Job's pinned files: their own while none has changed, and else a copy. */
export async function withPinnedSources<Result>(
  directory: string,
  inputs: PinnedInputs,
  work: (root: string) => Promise<Result>,
): Promise<Result> {
  const snapshot = join(directory, SOURCES_FOLDER)
  if (!existsSync(snapshot))
    throw new TrialbookError('not_found', `The Job's pinned files are gone: ${snapshot}`)
  const paths = readdirSync(snapshot, { recursive: true, encoding: 'utf8' }).filter((path) =>
    isFile(join(snapshot, path)),
  )
  const isUnchanged = (path: string): boolean => {
    const live = join(inputs.source_root, path)
    return isFile(live) && isMaskedCopy(readFileSync(join(snapshot, path)), readFileSync(live))
  }
  if (paths.every(isUnchanged)) return work(inputs.source_root)

  const stage = mkdtempSync(join(tmpdir(), 'trialbook-pinned-'))
  try {
    const root = rebuild(stage, snapshot, paths, inputs)
    // Only the file itself has the secrets that its snapshot masks.
    for (const path of paths.filter(isUnchanged))
      writeFileSync(join(root, path), readFileSync(join(inputs.source_root, path)))
    return await work(root)
  } finally {
    rmSync(stage, { recursive: true, force: true })
  }
}
