import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { runCli } from '@/test/cli'
import { temporaryFolder } from '@/test/temporary-folder'

it('writes a small eval that runs with no key, and never overwrites it', async () => {
  const settings = { home: temporaryFolder(), databaseUrl: null }
  const folder = join(temporaryFolder(), 'my evals')
  const file = join(folder, 'first.eval.ts')
  expect((await runCli(settings, ['init', folder])).stdout).toContain(`trialbook run '${file}'`)
  expect(readFileSync(file, 'utf8').trimEnd().split('\n').length).toBeLessThanOrEqual(15)
  const { stdout } = await runCli(settings, ['run', file, '--json'])
  expect(JSON.parse(stdout).agents[0].score).toBeCloseTo(2 / 3)

  writeFileSync(file, 'mine')
  expect(await runCli(settings, ['init', folder])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('already exists'),
  })
  expect(readFileSync(file, 'utf8')).toBe('mine')
})
