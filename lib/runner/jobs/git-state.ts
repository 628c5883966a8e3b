import { realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { GitState } from '@/lib/domain/job/plan'
import { readGitState } from '@/lib/system/git'
import { makeHome } from '@/lib/system/home'
import type { OpenEval } from './open-eval'
import { sourceRootOf } from './pinned-inputs'

/** Of the repository that holds the eval's file, wherever the command was run. */
export function gitStateOf(
  file: string,
  { outline: { snapshot }, settings: { home } }: Pick<OpenEval, 'outline' | 'settings'>,
): Promise<GitState | undefined> {
  const root = sourceRootOf(file, snapshot)
  const files = [...snapshot.files.keys()].map((path) => join(root, path))
  makeHome(home)
  return readGitState(dirname(realpathSync(file)), { files, home })
}
