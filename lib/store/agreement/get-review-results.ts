import type { Audit } from '@/lib/domain/reviews/audit'
import { isHeldOut } from '@/lib/domain/reviews/held-out'
import { currentReviews, finalReview, type Review, reviewsRequired } from '@/lib/domain/reviews/review'
import { reviewerKey } from '@/lib/domain/reviews/reviewer'
import { scoreRubric } from '@/lib/domain/scoring/rubric'
import { summarizeGrades } from '@/lib/results/agreement/agent-grades'
import { measureAgreement } from '@/lib/results/agreement/agreement'
import type { GradedTrial } from '@/lib/results/agreement/graded-trial'
import { compareVersions } from '@/lib/results/agreement/judge-versions'
import { groupBy } from '@/lib/results/group'
import type { GivenGrade, ReviewResults } from '@/lib/results/schemas/reviews'
import { surveyTrials } from '../audits/survey-trials'
import { findJob } from '../jobs/job-row'
import { loadHumanVerifiers } from '../reviews/human-verifiers'
import type { Store } from '../store'
import { loadAutomaticResults, loadJobReviews, loadSentTrials } from './load-grades'
import { findReplacedSinceGraded } from './replaced-episodes'
import { loadVerifierRuns } from './tuning-jobs'

function progressOf(reviews: readonly Review[]): ReviewResults['progress'] {
  const byReviewer = groupBy(currentReviews(reviews), ({ reviewer }) => reviewerKey(reviewer))
  return Array.from(byReviewer.values(), (own) => {
    const { reviewer, created_at } = own.at(-1)!
    return { reviewer, graded: own.length, last_at: created_at }
  }).sort((a, b) => b.graded - a.graded)
}

/** One for each human Verifier and audit of the Job that has a Trial. */
export async function getReviewResults(store: Store, jobId: string): Promise<ReviewResults[]> {
  const { db } = store
  const job = await findJob(store, jobId)
  const { id, plan } = job
  const rubrics = await loadHumanVerifiers(db, job)
  if (rubrics.length === 0) return []
  const pinned = rubrics.flatMap(({ verifier, is_audit }) => (is_audit ? [] : verifier.name))
  const sent = await loadSentTrials(db, id, pinned)
  const replaced = await findReplacedSinceGraded(db, id)
  const gradedIds = new Set(
    sent.flatMap(({ id, grade }) => (grade.status === 'awaiting_review' || replaced.has(id) ? [] : id)),
  )
  const automatic = await loadAutomaticResults(db, job, gradedIds)
  const reviews = groupBy(await loadJobReviews(db, id), ({ verifier_name }) => verifier_name)
  const runs = await loadVerifierRuns(store, job, automatic, gradedIds)
  const tuned = new Set(plan.link?.held_out_only)
  const tried = new Set(runs.map(({ verifier }) => verifier.name))
  const isAudited = rubrics.some(({ is_audit }) => is_audit)
  const sendable = isAudited ? (await surveyTrials(db, id, {})).sendable : []
  const gradable = groupBy(
    sendable.map(({ trial_id, ...trial }) => ({ id: trial_id, ...trial })),
    ({ agent }) => agent,
  )

  return rubrics.flatMap(({ verifier: people, is_audit }) => {
    const { name, criteria, minimum, compares } = people as Audit
    const own = sent.filter(({ grade }) => grade.verifier_name === name)
    if (own.length === 0) return []
    const histories = groupBy(reviews.get(name) ?? [], ({ trial_id }) => trial_id)
    const toGrade = ({ reviewer, scores }: Review): GivenGrade => ({
      reviewer,
      score: scoreRubric(criteria, scores),
      scores,
    })
    const graded = own.flatMap(({ id, task, agent, grade }): GradedTrial | [] => {
      if (grade.status === 'awaiting_review') return []
      const history = histories.get(id) ?? []
      const final = finalReview(history)
      const grades = { grades: currentReviews(history).map(toGrade), final: final ? toGrade(final) : null }
      // A pick between two Trials is no grade of either, so no Verifier is held against it.
      const results = compares ? [] : (automatic.get(id) ?? [])
      return {
        id,
        task,
        agent,
        score: grade.score,
        ...grades,
        is_held_out: isHeldOut(task),
        automatic: results,
      }
    })
    const awaiting = own.length - graded.length
    return {
      ...measureAgreement(plan.verifiers, { people, graded, awaiting, is_audit, tuned, tried }),
      rubric: { criteria, minimum, reviewers: reviewsRequired(people) },
      ...(compares && { compares }),
      agents: summarizeGrades(people, plan.agents, own, (agent) => (is_audit && gradable.get(agent)) || []),
      progress: progressOf(reviews.get(name) ?? []),
      tuned: compares ? [] : compareVersions(people, graded, runs),
    }
  })
}
