import { fork } from 'node:child_process'
import { once } from 'node:events'
import { expect, onTestFinished, test } from 'vitest'
import { packagePath } from '@/lib/system/package-root'

test('a child ends if its parent went while it was still starting', async () => {
  const child = fork(packagePath('dist', 'child.mjs'), { execArgv: [] })
  onTestFinished(() => void child.kill('SIGKILL'))
  child.disconnect()
  expect(await once(child, 'exit')).toEqual([0, null])
})
