import { expect, it } from 'vitest'
import { countLabels } from '@/lib/store/annotations/count-labels'
import { editTrialAnnotations } from '@/lib/store/annotations/edit-annotations'
import { loadAudits } from '@/lib/store/audits/load-audits'
import { requestAudit } from '@/lib/store/audits/request-audit'
import { submitReview } from '@/lib/store/reviews/submit-review'
import { loadReviews } from '@/lib/store/trials/trial-evidence'
import { mockModels, says } from '@/test/mocks/model'
import { gatedEval, openWorkshop, until } from '@/test/queue'
import { Launcher } from './launcher'

const TONE = `{ name: 'tone', human: 'Kind?', criteria: [{ name: 'kind', description: '' }] }`
const HELD_CHECK = `async check({ task }) {
  note('check', task.name, process.ppid, process.pid)
  while (task.name === 'slow' && !existsSync(process.env.GATE + '/open')) await sleep(20)
  return true
}`
const statusesOf = ({ trials }) => trials.map(({ status }) => status)

it('carries grades and audits through a lost worker, and counts no spend twice', async () => {
  const { url, requests } = await mockModels({ m: [says('Hi')] })
  const source = gatedEval(['quick', 'slow'], {
    agent: `model: 'openai/m', endpoint: '${url}'`,
    first: 'await agent.complete({ messages: [] })',
  }).replace('() => true }', `() => true }, ${TONE}`)
  const shop = await openWorkshop({
    'a.eval.ts': source,
    'b.eval.ts': source.replace('check: () => true', HELD_CHECK),
  })
  const { store } = shop
  const first = await shop.startWorker(2)
  const original = await shop.ended(await shop.enqueue('a.eval.ts'))
  const review = { reviewer: 'A reviewer', scores: { kind: 0 }, feedback: '' }
  for (const { id } of original.trials)
    await submitReview(store, { ...review, trial_id: id, verifier_name: 'tone' })
  await requestAudit(store, { job: original.id, filter: {}, rubric: 'tone', name: 'spot', reviewers: 1 })
  await submitReview(store, { ...review, trial_id: original.trials[1].id, verifier_name: 'spot' })
  await editTrialAnnotations(store, original.trials[1].id, { action: 'add', labels: ['slow'] }, 'Ana')

  const id = await new Launcher(shop.settings, shop.queue, shop.evals).rescore(
    store,
    original.id,
    'b.eval.ts',
  )
  await until(async () => statusesOf(await shop.report(id)).join() === 'succeeded,scoring')
  first.kill('SIGKILL')
  await first.exited
  shop.release()
  await shop.startWorker(2)

  const rescored = await shop.ended(id)
  expect(rescored).toMatchObject({
    status: 'succeeded',
    trials: [{ score: 0.5 }, { score: 0.5 }],
    usage: { agent: { calls: 0 }, carried_over: { agent: { calls: 2 } } },
  })
  expect(requests).toHaveLength(2)
  expect(await countLabels(store, id)).toMatchObject([{ name: 'slow', count: 1 }])
  expect(await loadAudits(store.db, id)).toMatchObject([{ name: 'spot' }])
  const reviews = await Promise.all(rescored.trials.map((trial) => loadReviews(store.db, trial.id)))
  expect(reviews.map((each) => each.map(({ verifier_name }) => verifier_name))).toEqual([
    ['tone'],
    ['tone', 'spot'],
  ])
})

it('is cancelled like any Job, is never resumed, and leaves unplayed what its original never finished', async () => {
  const shop = await openWorkshop({ 'a.eval.ts': gatedEval(['a', 'held', 'c']) })
  const { store } = shop
  const launcher = new Launcher(shop.settings, shop.queue, shop.evals)
  const worker = await shop.startWorker(1)
  const original = await shop.enqueue('a.eval.ts', { concurrency: 1 })
  await until(() => shop.begun().length === 2)
  await launcher.cancel(store, original)
  await shop.ended(original)

  const whole = await shop.ended(await launcher.rescore(store, original, 'a.eval.ts'))
  expect(statusesOf(whole)).toEqual(['succeeded', 'cancelled', 'cancelled'])
  expect(whole.rescore).toMatchObject({ not_reached: 0 })

  worker.kill('SIGTERM')
  await worker.exited
  const waiting = await launcher.rescore(store, original, 'a.eval.ts')
  expect(await shop.report(waiting)).toMatchObject({ status: 'running', hold_up: { cause: 'no_worker' } })
  await launcher.cancel(store, waiting)
  expect(await shop.report(waiting)).toMatchObject({ status: 'cancelled' })
  await expect(launcher.retry(store, waiting, { resume: true, maxSpendUsd: null })).rejects.toThrow(
    'is a rescore',
  )
})
