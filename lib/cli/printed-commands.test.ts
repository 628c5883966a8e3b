import { execFileSync } from 'node:child_process'
import { expect, it } from 'vitest'
import { packagePath } from '@/lib/system/package-root'
import { createProgram } from './program'

const NEVER_PRINTED = /^[^:]+:\d+:\s*(\/\*|\*|\/\/)|SESSION_PREFIX =/

// An install in a project puts no `trialbook` on the PATH, whereas `npx trialbook` finds any install.
it('offers no command that only a global install could run', () => {
  const commands = createProgram().commands.map((command) => command.name())
  const bare = new RegExp(`(?<!npx )trialbook (${commands.join('|')})\\b`)
  const mentions = execFileSync(
    'git',
    ['grep', '-n', 'trialbook ', '--', 'lib', 'db', 'app', 'components', ':!*.test.*'],
    {
      cwd: packagePath(),
      encoding: 'utf8',
    },
  ).split('\n')
  expect(mentions.filter((line) => line.includes('npx trialbook')).length).toBeGreaterThan(10)
  expect(mentions.filter((line) => bare.test(line) && !NEVER_PRINTED.test(line))).toEqual([])
})
