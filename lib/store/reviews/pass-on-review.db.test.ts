import { join } from 'node:path'
import { expect, it } from 'vitest'
import { rescoreJob } from '@/lib/runner/rescore/rescore-job'
import { storeJobToAudit, tasksOf } from '@/test/audited-job'
import { storeForSuite } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'
import { getReviewResults } from '../agreement/get-review-results'
import { withdrawAudit } from '../audits/withdraw-audit'
import { FolderSync } from '../folder-sync'
import { openStoredJob } from '../rescore/open-stored-job'
import { claimReviews } from './claims/claim-reviews'
import { getCorrection } from './get-correction'
import { listOwnGrades } from './list-own-grades'
import { countAwaitingReview } from './queue/open-reviews'

const store = storeForSuite()

async function rescore(id: string): Promise<string> {
  const source = `export default { verifiers: [{ name: 'added', check: () => true }] }`
  const file = join(temporaryFolder({ 'a.eval.ts': source }), 'a.eval.ts')
  const copy = await rescoreJob({ original: await openStoredJob(store, id), file }, { settings: store })
  await new FolderSync(store, () => {}).catchUp()
  return copy
}

it(
  'a Trial that rescores copied is graded, listed, corrected and withdrawn once',
  { timeout: 60_000 },
  async () => {
    const job = await storeJobToAudit(store, 'copied', tasksOf(3), store.projectId)
    await job.send()
    const { review_id } = await job.grade(job.ids[0]!, 'yes')
    const first = await rescore(job.id)
    const ids = [job.id, first, await rescore(first)]
    expect(await countAwaitingReview(store)).toBe(2)

    await job.grade(job.ids[1]!, 'yes')
    await job.grade(job.ids[0]!, 'no', { corrects: { review_id, reason: 'A slip.' } })
    const { items } = await listOwnGrades(store, 'first', { offset: 0, limit: 9 })
    expect(items.map(({ review }) => review.trial_id)).toEqual(job.ids.slice(0, 2))
    expect((await getCorrection(store, { reviewer: 'first' }))?.review.trial_id).toBe(job.ids[0])
    expect(await claimReviews(store, { reviewer: 'first', skipped: [] })).toMatchObject({
      progress: { graded: 2, remaining: 1 },
    })

    await withdrawAudit(store, job.id, 'good')
    expect(await countAwaitingReview(store)).toBe(0)
    for (const id of ids)
      expect(await getReviewResults(store, id)).toMatchObject([
        { graded: 2, awaiting: 0, agents: [{ people: { score: 0.5 } }] },
      ])

    await job.send()
    expect(await countAwaitingReview(store)).toBe(1)
    expect(await withdrawAudit(store, await rescore(job.id), 'good')).toMatchObject({ withdrawn: 1 })
    expect(await countAwaitingReview(store)).toBe(0)
  },
)
