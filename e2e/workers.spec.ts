import { expect } from '@playwright/test'
import { openStore } from '@/lib/store/store'
import { listWorkers } from '@/lib/store/queue/workers'
import { isProcessAlive } from '@/lib/system/processes'
import { startCliServer } from '@/test/cli'
import { createTestDatabase } from '@/test/database'
import { test } from './support/hydration'

test('two servers start at once on an empty database, and each keeps a worker for as long as it lives', async ({
  page,
}) => {
  test.slow()
  const { settings, cleanUp } = await createTestDatabase()
  const servers = await Promise.all(
    [0, 1].map(() => startCliServer(settings, ['serve', '--evals', 'examples'])),
  )
  const store = await openStore(settings)
  const patiently = { timeout: 60_000 }
  const readPids = async () => (await listWorkers(store)).map(({ pid }) => pid)
  try {
    await page.goto(`${servers[0].url}/workers`)
    await expect(page.getByRole('row', { name: /0 of 8 Idle/ })).toHaveCount(2, patiently)
    expect(servers.flatMap(({ logged }) => logged).join()).not.toMatch(/error|worker ended/i)

    const first = await readPids()
    process.kill(first[0], 'SIGKILL')
    await expect
      .poll(async () => (await readPids()).some((pid) => !first.includes(pid)), patiently)
      .toBe(true)

    const pids = await readPids()
    await Promise.all([servers[0].stop('SIGKILL'), servers[1].stop()])
    await expect.poll(() => pids.filter(isProcessAlive), patiently).toEqual([])
  } finally {
    await Promise.all(servers.map((server) => server.stop()))
    await store.close()
    await cleanUp()
  }
})
