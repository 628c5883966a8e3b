import { execFile } from 'node:child_process'
import { realpathSync } from 'node:fs'
import { isAbsolute, relative, sep } from 'node:path'
import { promisify } from 'node:util'
import type { GitState } from '@/lib/domain/job/plan'

/** Null when git says no, or is not installed. */
async function askGit(cwd: string, ...args: string[]): Promise<string | null> {
  const answer = await promisify(execFile)('git', ['--no-optional-locks', ...args], { cwd }).catch(() => null)
  return answer?.stdout.trimEnd() ?? null
}

function excluding(top: string, home: string): string[] {
  const path = relative(top, realpathSync(home))
  const isInside = path !== '' && path.split(sep)[0] !== '..' && !isAbsolute(path)
  return isInside ? [`:(exclude,literal)${path}`] : []
}

/**
 * Where an eval stands in its repository, if it has one with a commit. `files` are the eval's own, by their whole
 * paths. Other untracked files, such as a report that this very run writes, do not make it dirty.
 */
export async function readGitState(
  directory: string,
  { files, home }: { files: string[]; home: string },
): Promise<GitState | undefined> {
  const [top, commit] = (await askGit(directory, 'rev-parse', '--show-toplevel', 'HEAD'))?.split('\n') ?? []
  if (!top || !commit) return undefined
  const [branch, changes, tracked] = await Promise.all([
    askGit(top, 'branch', '--show-current'),
    askGit(top, 'status', '--porcelain', '--untracked-files=no', '--', '.', ...excluding(top, home)),
    askGit(top, '--literal-pathspecs', 'ls-files', '--error-unmatch', '--', ...files),
  ])
  return { commit, branch: branch || null, dirty: changes !== '' || tracked === null }
}
