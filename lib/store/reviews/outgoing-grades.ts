import type { Annotation } from '@/lib/domain/annotations/annotation'
import type { HostedLink, ProjectAddress } from '@/lib/domain/job/hosted-link'
import type { Step } from '@/lib/domain/recorder'
import { countReviews, gradesThatMayGo, type JobGrades } from '@/lib/domain/reviews/grades'
import type { Review } from '@/lib/domain/reviews/review'
import { isSamePerson } from '@/lib/domain/reviews/reviewer'
import { readLinks } from '@/lib/formats/hosted-links'
import { hostedTrialId } from '@/lib/hosted/publishing'
import { countOf } from '@/lib/values/format'
import type { Store } from '../store'
import { toReview } from './submit-review'

/** 0.1.0 stored no `taken_from`. A review that it took from a hosted project is known by its id, which derives from the hosted Trial's. */
function withOrigin(review: Review, links: readonly HostedLink[]): Review {
  const link = links.find(
    ({ job_id }) =>
      toReview({ ...review, trial_id: hostedTrialId(job_id, review.trial_id) }).id === review.id,
  )
  return link ? { taken_from: { server: link.server, project: link.project }, ...review } : review
}

/** Those of a Job's grades that may go to a project, or with null to an export. */
export function outgoingGrades(
  { home }: Store,
  jobId: string,
  { grades, destination }: { grades: JobGrades; destination: ProjectAddress | null },
  warn?: (message: string) => void,
): JobGrades {
  const links = readLinks(home, jobId)
  const items = grades.items.map((item) => ({
    ...item,
    reviews: item.reviews.map((review) => withOrigin(review, links)),
  }))
  const going = gradesThatMayGo(destination, { ...grades, items })
  const reviews = countReviews(grades) - countReviews(going)
  const audits = grades.audits.length - going.audits.length
  const counts = [reviews > 0 && countOf(reviews, 'review'), audits > 0 && countOf(audits, 'audit')].filter(
    Boolean,
  )
  if (counts.length > 0)
    warn?.(`Left out ${counts.join(' and ')}: what was given in a hosted project stays in that project.`)
  return going
}

/** A Job's steps with these audits and reviews, and no others. */
export async function* withOnlyGrades(grades: JobGrades, steps: AsyncIterable<Step>): AsyncGenerator<Step> {
  const audits = new Map(grades.audits.map((audit) => [audit.name, audit]))
  const reviews = new Map(grades.items.flatMap((item) => item.reviews).map((review) => [review.id, review]))
  const byTrial = new Map(grades.items.map((item) => [item.trial_id, item.reviews]))
  // The label of an option that a reviewer chose would tell a part of their review.
  const mayGo = ({ trial_id, verifier, author }: Annotation): boolean =>
    verifier === undefined ||
    author.kind !== 'person' ||
    (byTrial.get(trial_id) ?? []).some(
      ({ verifier_name, reviewer }) => verifier_name === verifier && isSamePerson(reviewer, author.name),
    )
  for await (const step of steps) {
    if (step.type === 'plan_audit') {
      const audit = audits.get(step.audit.name)
      if (audit) yield { ...step, audit }
    } else if (step.type === 'add_review') {
      const review = reviews.get(step.review.id)
      if (review) yield { ...step, review }
    } else if (step.type === 'annotate') yield { ...step, annotations: step.annotations.filter(mayGo) }
    else yield step
  }
}
