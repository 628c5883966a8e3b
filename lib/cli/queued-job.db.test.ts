import { expect, test } from 'vitest'
import { runCli } from '@/test/cli'
import { gatedEval, openWorkshop, until } from '@/test/queue'

test('a Job that a server started is cancelled and resumed from a terminal', async () => {
  const shop = await openWorkshop({ 'a.eval.ts': gatedEval(['a', 'held']) })
  const id = await shop.enqueue('a.eval.ts', { concurrency: 1, max_spend_usd: 1 })
  const job = (verb: string, ...flags: string[]) => runCli(shop.settings, ['job', verb, id, ...flags])
  await shop.startWorker(1)
  await until(() => shop.begun().length === 2)

  expect(JSON.parse((await job('cancel', '--json')).stdout)).toMatchObject({
    status: 'cancelled',
    trials: [{ status: 'succeeded' }, { status: 'cancelled' }],
  })
  expect((await job('resume', '--max-spend', '2')).stderr).toContain('Queued 1 Trial')
  expect(await shop.queue.find(shop.store, id)).toMatchObject({ max_spend_usd: 2 })
  expect(await job('resume')).toMatchObject({ status: 1, stderr: expect.stringContaining('already running') })
  shop.release()
  expect(await shop.ended(id)).toMatchObject({ status: 'succeeded', trials: [{ score: 1 }, { score: 1 }] })
  expect(shop.begun().map(({ task }) => task)).toEqual(['a', 'held', 'held'])
})
