import type { Criterion } from '@/lib/domain/scoring/rubric'
import type { SavedRubric } from '@/lib/domain/reviews/saved-rubric'

export type CriterionDraft = Record<keyof Criterion, string>

/** A rubric as it is typed. */
export interface RubricDraft {
  name: string
  instructions: string
  criteria: CriterionDraft[]
  passPercent: string
}

export const NEW_CRITERION: CriterionDraft = {
  name: '',
  description: '',
  min_score: '1',
  max_score: '5',
  weight: '1',
}
export const NEW_RUBRIC: RubricDraft = {
  name: '',
  instructions: '',
  criteria: [NEW_CRITERION],
  passPercent: '',
}

/** An empty field is no number, and never 0. */
export function typedNumber(text: string): number {
  return text.trim() === '' ? NaN : Number(text)
}

export function toRubric({ criteria, passPercent, ...texts }: RubricDraft): SavedRubric {
  return {
    ...texts,
    criteria: criteria.map((criterion) => ({
      ...criterion,
      min_score: typedNumber(criterion.min_score),
      max_score: typedNumber(criterion.max_score),
      weight: typedNumber(criterion.weight),
    })),
    minimum: passPercent.trim() === '' ? null : typedNumber(passPercent.replace('%', '')) / 100,
  }
}

export function draftCopyOf({ name, instructions, criteria, minimum }: SavedRubric): RubricDraft {
  return {
    name: `${name} 2`,
    instructions,
    criteria: criteria.map((criterion) => ({
      ...criterion,
      min_score: String(criterion.min_score),
      max_score: String(criterion.max_score),
      weight: String(criterion.weight),
    })),
    passPercent: minimum === null ? '' : String(Number((minimum * 100).toPrecision(12))),
  }
}
