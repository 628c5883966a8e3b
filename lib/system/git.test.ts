import { execFileSync } from 'node:child_process'
import { realpathSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '@/test/temporary-folder'
import { readGitState } from './git'

test('the commit, the branch, and what makes it dirty', async () => {
  const top = realpathSync(temporaryFolder({ 'evals/a.ts': '', 'agent.py': '', 'home/db': '' }))
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false']
  const git = (...args: string[]) =>
    execFileSync('git', [...identity, ...args], { cwd: top, encoding: 'utf8' }).trim()
  const read = (file = 'evals/a.ts') =>
    readGitState(join(top, 'evals'), { files: [join(top, file)], home: join(top, 'home') })
  const change = (file: string) => writeFileSync(join(top, file), 'changed')

  expect(await read()).toBeUndefined()
  git('init', '-qb', 'trunk')
  expect(await read()).toBeUndefined()
  git('add', '.')
  git('commit', '-qm', 'Start')
  change('home/db')
  change('evals/new.ts')
  expect(await read()).toEqual({ commit: git('rev-parse', 'HEAD'), branch: 'trunk', dirty: false })
  expect(await read('evals/new.ts')).toMatchObject({ dirty: true })
  git('checkout', '-q', '--detach')
  change('agent.py')
  expect(await read()).toMatchObject({ branch: null, dirty: true })
})
