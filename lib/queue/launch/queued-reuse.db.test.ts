import { expect, it } from 'vitest'
import { loadAudits } from '@/lib/store/audits/load-audits'
import { requestAudit } from '@/lib/store/audits/request-audit'
import { submitReview } from '@/lib/store/reviews/submit-review'
import { gatedEval, openWorkshop, until } from '@/test/queue'
import { Launcher } from './launcher'

const TONE = `{ name: 'tone', human: 'Kind?', criteria: [{ name: 'kind', description: '' }] }`
const evalOf = (...tasks: string[]) => gatedEval(tasks).replace('() => true }', `() => true }, ${TONE}`)

it('has workers carry a Job over with its grades and play the rest, across a cancel and a resume', async () => {
  const shop = await openWorkshop({ 'a.eval.ts': evalOf('a'), 'more/a.eval.ts': evalOf('a', 'held') })
  const { store } = shop
  const launcher = new Launcher(shop.settings, shop.queue, shop.evals)
  await shop.startWorker(1)
  const original = await shop.ended(await shop.enqueue('a.eval.ts'))
  const review = {
    trial_id: original.trials[0].id,
    reviewer: 'A reviewer',
    scores: { kind: 0 },
    feedback: '',
  }
  await requestAudit(store, { job: original.id, filter: {}, rubric: 'tone', name: 'spot', reviewers: 1 })
  for (const verifier_name of ['tone', 'spot']) await submitReview(store, { ...review, verifier_name })

  const request = { file: 'more/a.eval.ts', reuse: original.id }
  expect((await launcher.readChoices(store, request.file)).reusable).toMatchObject([{ id: original.id }])
  expect(await launcher.previewReuse(store, request)).toMatchObject({ carried: 1, played: 1 })
  const id = await launcher.start(store, request)
  await until(() => shop.begun().length === 2)
  await launcher.cancel(store, id)
  await shop.ended(id)
  shop.release()
  await launcher.retry(store, id, { resume: true, maxSpendUsd: null })

  expect((await shop.ended(id)).trials).toMatchObject([
    { score: 0.5, carried_from: { trial_id: review.trial_id } },
    { status: 'awaiting_review' },
  ])
  expect(shop.begun().map(({ task }) => task)).toEqual(['a', 'held', 'held'])
  expect(await loadAudits(store.db, id)).toMatchObject([{ name: 'spot' }])
})
