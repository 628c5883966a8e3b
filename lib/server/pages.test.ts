import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { temporaryFolder } from '@/test/temporary-folder'
import { markBuildInUse } from './pages'

it('marks the build as in use where it can, and goes on where it cannot write', () => {
  const url = new URL('http://127.0.0.1:3000')
  const folder = temporaryFolder({ file: '' })
  markBuildInUse(url, folder)
  expect(readFileSync(join(folder, String(process.pid)), 'utf8')).toBe(url.origin)
  expect(() => markBuildInUse(url, join(folder, 'file'))).not.toThrow()
})
