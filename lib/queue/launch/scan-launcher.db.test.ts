import { expect, it } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { deleteJob } from '@/lib/store/jobs/delete-job'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import { getScanReport } from '@/lib/store/scans/get-scan-report'
import { composeJob } from '@/test/compose/job'
import { mockModels, refuses } from '@/test/mocks/model'
import { scanFor, stageOf } from '@/test/mocks/scanner'
import { openWorkshop, until } from '@/test/queue'
import { Launcher } from './launcher'

it('scans on two workers stage by stage, through a cap, a retry and a cancellation', async () => {
  let [refusals, isHeld] = [0, true]
  const answered: string[] = []
  const { url, requests } = await mockModels((request) => {
    // Three tries make one execution fail, and its retry must still come before the kinds are named.
    if (String(request.messages[1].content).includes('I am late') && refusals++ < 3) return refuses(503)
    if (isHeld && stageOf(request) === 'name') return null
    answered.push(stageOf(request))
    return scanFor(request)
  })
  const shop = await openWorkshop({})
  const { store } = shop
  Object.assign(shop.settings.env, { OPENAI_BASE_URL: url })
  const words = [...Array(11).fill('lost'), 'late']
  const job = composeJob(
    'queued',
    words.map((word, index) => ({ task: `t${index}`, score: 0, text: `I am ${word} today.` })),
  )
  await recordAll(createStoreRecorder(store, job.id), job.steps)
  const launcher = new Launcher(shop.settings, shop.queue, null, ['openai/m'])
  const request = { model: 'openai/m', filter: {}, ask: null, maxSpendUsd: 0.25 }
  await expect(launcher.scans.start(store, job.id, { ...request, model: 'openai/dear' })).rejects.toThrow(
    'does not scan',
  )

  const id = await launcher.scans.start(store, job.id, request)
  const ended = async () => {
    await until(async () => (await getScanReport(store, id)).state !== 'running')
    return getScanReport(store, id)
  }
  await expect(deleteJob(store, job.id)).rejects.toThrow('is being run')
  for (let count = 0; count < 2; count += 1) shop.start(['worker', '--concurrency', '2'])
  expect(await ended()).toMatchObject({ state: 'stopped', ending_cause: { code: 'spend_cap_reached' } })

  const resume = { resume: true, maxSpendUsd: null }
  await expect(new Launcher(shop.settings, shop.queue, null).retry(store, id, resume)).rejects.toThrow(
    'does not scan',
  )
  await launcher.retry(store, id, resume)
  await until(() => requests.some((each) => stageOf(each) === 'name'))
  await launcher.cancel(store, id)
  expect(await ended()).toMatchObject({ state: 'cancelled', counts: { not_reached: 12 } })

  isHeld = false
  await launcher.retry(store, id, resume)
  expect(await ended()).toMatchObject({
    state: 'completed',
    kinds: { accounts: 12 },
    labels: [
      { name: 'lost', count: 11 },
      { name: 'late', count: 1 },
    ],
    usage: { cost_usd: 25 * 0.25 },
  })
  expect(answered).toEqual([...Array(12).fill('read'), 'name', ...Array(12).fill('assign')])
})
