import { expect, it, onTestFinished } from 'vitest'
import { getJob } from '@/lib/store/jobs/get-job'
import { gatedEval, openWorkshop, until } from '@/test/queue'
import { Launcher } from './launcher'

it('stores the progress of a slow rescore while it runs', async () => {
  const source = gatedEval(['quick', 'slow'])
  const stalling = source.replace(
    'check: () => true',
    "check: ({ task }) => task.name === 'quick' || sleep(600_000)",
  )
  const shop = await openWorkshop({ 'a.eval.ts': source, 'stalling.eval.ts': stalling })
  await shop.startWorker(2)
  const { id } = await shop.ended(await shop.enqueue('a.eval.ts'))
  const launcher = new Launcher(shop.settings, shop.queue, shop.evals)
  onTestFinished(() => launcher.close())

  const rescore = await launcher.rescore(shop.store, id, 'stalling.eval.ts')
  await until(async () => (await getJob(shop.store, rescore)).totals.statuses.succeeded === 1)
  expect(await getJob(shop.store, rescore)).toMatchObject({ status: 'running', interrupted: false })
})
