import { formatCount } from '../format'
import { MAX_FEEDBACK_LENGTH, MAX_REVIEWER_LENGTH, type Review, reviewSchema } from './review'
import { type Criterion, findRubricProblems } from '../rubric'

/** A review as a person fills it in. */
export type ReviewSubmission = Omit<Review, 'id' | 'created_at'>

/** Why a submission was not saved. */
export interface ReviewRefusal {
  message: string
  fields: Record<string, string>
  /** Sending it again cannot help, as when someone else graded the Trial first. */
  final: boolean
}

/** Prefixed, since a criterion may itself be named "feedback". */
export function criterionField(name: string): string {
  return `scores.${name}`
}

/** A sentence for each field at fault: `reviewer`, `feedback`, or a `criterionField`. */
export function findSubmissionProblems(
  criteria: readonly Criterion[],
  { reviewer, scores, feedback }: ReviewSubmission,
): Record<string, string> {
  const problems: Record<string, string> = {}
  for (const [name, problem] of Object.entries(findRubricProblems(criteria, scores))) {
    problems[criterionField(name)] = `"${name}" ${problem}.`
  }
  if (!reviewSchema.shape.feedback.safeParse(feedback).success) {
    problems.feedback = `Feedback can have at most ${formatCount(MAX_FEEDBACK_LENGTH)} characters.`
  }
  if (!reviewSchema.shape.reviewer.safeParse(reviewer).success) {
    problems.reviewer = `Give your name, in at most ${MAX_REVIEWER_LENGTH} characters.`
  }
  return problems
}
