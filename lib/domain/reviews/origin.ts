import { isSameProject, type ProjectAddress } from '../hosted/link'
import type { JobGrades } from './grades'
import type { Review } from './review'

/** Marks what was read from a hosted project as that project's. */
export function takenFrom(taken_from: ProjectAddress, grades: JobGrades): JobGrades {
  return {
    ...grades,
    audits: grades.audits.map((audit) => ({ ...audit, taken_from })),
    items: grades.items.map((item) => ({
      ...item,
      reviews: item.reviews.map((review) => ({ ...review, taken_from })),
    })),
  }
}

/**
 * What may go to a project, or with null to an export. A hosted project's reviews and audits go back to it alone,
 * and so do their corrections and the reviews under those audits, wherever they were given.
 */
export function gradesThatMayGo(destination: ProjectAddress | null, grades: JobGrades): JobGrades {
  const mayGo = ({ taken_from }: Pick<Review, 'taken_from'>): boolean =>
    !taken_from || (destination !== null && isSameProject(taken_from, destination))
  const staying = grades.audits.filter((audit) => !mayGo(audit)).map(({ name }) => name)
  const items = grades.items.map((item) => {
    const reviews: Review[] = []
    for (const { taken_from, ...review } of item.reviews) {
      const { corrects, verifier_name } = review
      const hasBasis = !corrects || reviews.some(({ id }) => id === corrects.review_id)
      if (mayGo({ taken_from }) && hasBasis && !staying.includes(verifier_name)) reviews.push(review)
    }
    return { ...item, reviews, audits: item.audits.filter(({ name }) => !staying.includes(name)) }
  })
  return { ...grades, items, audits: grades.audits.filter(mayGo).map(({ taken_from, ...audit }) => audit) }
}
