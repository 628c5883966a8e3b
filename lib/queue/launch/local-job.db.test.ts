import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { resumeJob } from '@/lib/runner/jobs/local-jobs'
import { FolderSync } from '@/lib/store/folder-sync'
import { findJob } from '@/lib/store/jobs/job-row'
import { getTrial } from '@/lib/store/trials/get-trial'
import { runCli } from '@/test/cli'
import { gatedEval, openWorkshop, until } from '@/test/queue'
import { Launcher } from './launcher'

const RESUME = { resume: true, maxSpendUsd: null }
const statusesOf = ({ trials }) => trials.map(({ status }) => status)

/** A `trialbook run` that is held in its second Trial. Another listed eval has the same name. */
async function startHeldRun() {
  const source = gatedEval(['a', 'held', 'c', 'left-out'])
  const shop = await openWorkshop({ 'one/a.eval.ts': source, 'two/a.eval.ts': 'throw new Error()' })
  const flags = ['--concurrency', '1', '--task', 'a', '--task', 'held', '--task', 'c']
  const runner = shop.start(['run', join(shop.evals, 'one/a.eval.ts'), ...flags])
  await until(() => shop.begun().length === 2)
  const sync = () => new FolderSync(shop.store, (warning) => expect.unreachable(warning)).catchUp()
  await sync()
  const { id } = await findJob(shop.store, 'latest')
  return { shop, runner, id, sync, launcher: new Launcher(shop.settings, shop.queue, shop.evals) }
}

it('a killed local Job goes on in the queue, and its folder takes no more', async () => {
  const { shop, runner, id, sync, launcher } = await startHeldRun()
  const { store } = shop
  await expect(launcher.retry(store, id, RESUME)).rejects.toThrow('already running')
  runner.kill('SIGKILL')
  await runner.exited
  expect(await launcher.readControls(store, id)).toMatchObject({
    file: 'one/a.eval.ts',
    isOwn: true,
    lacking: { unfinished: 2 },
  })

  await launcher.retry(store, id, RESUME)
  await expect(resumeJob(id, { settings: store })).rejects.toThrow("handed to a server's queue")
  shop.release()
  await shop.startWorker(2)
  const resumed = await shop.ended(id)
  expect(statusesOf(resumed)).toEqual(['succeeded', 'succeeded', 'succeeded'])
  expect(shop.begun().map(({ task }) => task)).toEqual(['a', 'held', 'held', 'c'])
  const { executions } = await getTrial(store, resumed.trials[1].id)
  expect(executions).toHaveLength(2)
  await sync()
  expect(await shop.report(id)).toEqual(resumed)
  expect((await runCli(shop.settings, ['job', 'resume', id])).stderr).toContain('nothing was queued')
})

it("a local Job is cancelled, rerun and rescored by the server, but never from its folder's copy", async () => {
  const { shop, runner, id, launcher } = await startHeldRun()
  const { store } = shop
  await launcher.cancel(store, id)
  expect(await runner.exited).toBe(1)
  expect(statusesOf(await shop.report(id))).toEqual(['succeeded', 'cancelled', 'cancelled'])

  shop.release()
  await shop.startWorker(2)
  const again = await shop.ended(await launcher.rerunJob(store, id))
  expect(statusesOf(again)).toEqual(['succeeded', 'succeeded', 'succeeded'])
  const rescored = await shop.ended(await launcher.rescore(store, id, 'one/a.eval.ts'))
  expect(statusesOf(rescored)).toEqual(['succeeded', 'cancelled', 'cancelled'])

  rmSync(join(shop.evals, 'one/a.eval.ts'))
  rmSync(join(shop.evals, 'two/a.eval.ts'))
  await expect(launcher.rerunJob(store, id)).rejects.toThrow("not among this server's evals")
})
