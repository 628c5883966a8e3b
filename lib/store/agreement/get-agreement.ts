import { scoreRubric } from '@/lib/domain/scoring/rubric'
import { measureAgreement } from '@/lib/results/agreement/agreement'
import type { Agreement } from '@/lib/results/schemas/reviews'
import { loadAudits } from '../audits/load-audits'
import { findJob } from '../jobs/job-row'
import type { Store } from '../store'
import { loadAutomaticResults, loadPeopleResults, loadCurrentReviews } from './load-grades'

/** One for each human Verifier and audit of the Job that has a Trial. */
export async function getAgreement(store: Store, jobId: string): Promise<Agreement[]> {
  const { db } = store
  const { id, plan } = await findJob(store, jobId)
  const human = plan.verifiers.filter(({ kind }) => kind === 'human')
  const names = human.map(({ name }) => name)
  const results = await loadPeopleResults(db, id, names)
  if (results.length === 0) return []
  const automatic = await loadAutomaticResults(db, id, names)
  const reviews = await loadCurrentReviews(db, id)

  return [...human, ...(await loadAudits(db, id))].flatMap((people) => {
    const own = results.filter(({ verifier_name }) => verifier_name === people.name)
    if (own.length === 0) return []
    const graded = own.flatMap(({ id, task, agent, score }) => {
      if (score === null) return []
      const grades = (reviews.get(id) ?? [])
        .filter(({ verifier_name }) => verifier_name === people.name)
        .map(({ reviewer, scores }) => ({ reviewer, score: scoreRubric(people.criteria, scores) }))
      return [{ id, task, agent, score, grades, automatic: automatic.get(id) ?? [] }]
    })
    const awaiting = own.filter(({ status }) => status === 'awaiting_review').length
    return [measureAgreement(plan.verifiers, { people, graded, awaiting, is_audit: !human.includes(people) })]
  })
}
