import { expect, it } from 'vitest'
import { formatTrial } from '@/lib/cli/text/trial'
import { PERSON } from '@/test/compose/job'
import { grade, recordWaitingJob, waiting } from '@/test/review-jobs'
import { storeForSuite } from '@/test/store'
import { requestAudit } from '../audits/request-audit'
import { submitReview } from '../reviews/submit-review'
import { getTrialForViewer } from './get-trial'
import { getTrialReport } from './trial-report'

const suiteStore = storeForSuite()

it.each(['person', 'person audit'])(
  'shows a review under "%s" to its author alone until all are in',
  async (verifier_name) => {
    const people = [{ ...PERSON, reviews_required: 2 }]
    const { store, jobId, ids } = await recordWaitingJob(suiteStore, verifier_name, waiting('one'), {
      people,
    })
    await requestAudit(store, { job: jobId, filter: {}, rubric: 'person', reviewers: 2 })
    const slip = grade(ids[0], { verifier_name, feedback: 'SECRET' })
    const { review_id } = await submitReview(store, slip)
    await submitReview(store, { ...slip, scores: { quality: 4 }, corrects: { review_id, reason: 'SECRET' } })

    for (const viewer of [null, 'second']) {
      const viewed = await getTrialForViewer(store, ids[0], viewer)
      expect(viewed).toMatchObject({ reviews: [], withheld_reviews: [{ verifier_name, reviewer: 'first' }] })
      expect(JSON.stringify(viewed)).not.toMatch(/SECRET|"quality":/)
    }
    const shown = formatTrial(await getTrialReport(store, ids[0], 'second'))
    expect(shown).toContain('1 review so far, by first')
    expect(shown).not.toContain('SECRET')
    expect((await getTrialForViewer(store, ids[0], ' FIRST')).reviews).toHaveLength(2)

    await submitReview(store, grade(ids[0], { verifier_name, reviewer: 'second' }))
    const complete = await getTrialForViewer(store, ids[0], null)
    expect([complete.reviews.length, complete.withheld_reviews]).toEqual([3, []])
  },
)
