import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { setOwnNodeEnv } from '@/lib/system/node-env'
import { deskEval } from '@/test/compose/desk-eval'
import { temporaryFolder } from '@/test/temporary-folder'
import { EvalDirectory } from './eval-directory'

const open = (root: string, seconds?: number) => new EvalDirectory(root, join(root, 'home'), seconds)

test('only the eval files within the directory can be named', async () => {
  const within = ['a.eval.ts', 'deep/b.eval.mjs', 'helper.ts', '.hidden/c.eval.ts', 'node_modules/d.eval.ts']
  const names = [...within, 'home/jobs/job_1/sources/e.eval.ts', '../outside/f.eval.ts']
  const root = join(temporaryFolder(Object.fromEntries(names.map((name) => [`evals/${name}`, '']))), 'evals')
  symlinkSync(join(root, '../outside'), join(root, 'linked'))
  symlinkSync(join(root, '../outside/f.eval.ts'), join(root, 'link.eval.ts'))
  const directory = open(root)

  expect(await directory.list()).toEqual(['a.eval.ts', 'deep/b.eval.mjs'])
  expect(await directory.locate('deep/b.eval.mjs')).toBe(join(root, 'deep/b.eval.mjs'))
  const spellings = [
    'linked/f.eval.ts',
    'link.eval.ts',
    join(root, 'a.eval.ts'),
    'deep/../a.eval.ts',
    '',
    'a\0',
  ]
  for (const name of [...names.slice(2), ...spellings])
    await expect(directory.outline(name), name).rejects.toMatchObject({ code: 'not_found' })
})

test('an eval is loaded in another process', async () => {
  const source = deskEval('', { tasks: '[String(process.pid)]' })
  const { plan } = await open(temporaryFolder({ 'a.eval.ts': source })).outline('a.eval.ts')
  const [task] = plan.tasks.values()
  expect(task.name).toMatch(/^\d+$/)
  expect(task.name).not.toBe(String(process.pid))
})

test('an eval does not get the NODE_ENV that the server set for its pages', async () => {
  onTestFinished(() => void vi.unstubAllEnvs())
  vi.stubEnv('NODE_ENV', undefined)
  setOwnNodeEnv('production')
  const source = deskEval('', { tasks: "[process.env.NODE_ENV ?? 'unset']" })
  const { plan } = await open(temporaryFolder({ 'a.eval.ts': source })).outline('a.eval.ts')
  expect([...plan.tasks.keys()]).toEqual(['unset'])
})

test("a broken eval gives its error, without the server's paths", async () => {
  const root = temporaryFolder({ 'a.eval.ts': "throw new Error('No data.')" })
  const { message } = await open(root)
    .outline('a.eval.ts')
    .catch((error) => error)
  expect(message).toMatch(/a\.eval\.ts[^]*No data\./)
  expect(message).not.toContain(root)
})

test.each(['for (;;);', 'await new Promise(() => {})'])(
  'an eval that hangs on `%s` is stopped',
  async (hang) => {
    const loading = open(temporaryFolder({ 'a.eval.ts': hang }), 1).outline('a.eval.ts')
    await expect(loading).rejects.toThrow('a.eval.ts did not load within 1 s')
  },
)

test('a load that nobody waits for any more is ended', async () => {
  const root = temporaryFolder({
    'a.eval.ts': `import { writeFileSync } from 'node:fs'
      writeFileSync(new URL('pid', import.meta.url), String(process.pid))
      for (;;);`,
  })
  const leave = new AbortController()
  const loading = open(root).outline('a.eval.ts', { signal: leave.signal })
  const readPid = () => Number(/\d+/.exec(readFileSync(join(root, 'pid'), 'utf8'))![0])
  const pid = await vi.waitFor(readPid, 30_000)
  leave.abort()
  await expect(loading).rejects.toThrow()
  expect(() => process.kill(pid, 0)).toThrow('ESRCH')
})
