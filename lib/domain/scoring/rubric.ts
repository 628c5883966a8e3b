import { z } from 'zod'
import { figureSchema, nameSchema } from '@/lib/values/scalars'

export const criterionSchema = z
  .object({
    name: nameSchema,
    description: z.string(),
    weight: figureSchema.positive(),
    min_score: figureSchema,
    max_score: figureSchema,
  })
  .refine((criterion) => criterion.max_score > criterion.min_score, 'max_score must be above min_score')
export type Criterion = z.infer<typeof criterionSchema>

/** Raw values by criterion name. */
export type CriterionScores = Record<string, number>

/** A message for each criterion that is missing, unknown or out of range. Nothing is clamped. */
export function findRubricProblems(
  criteria: readonly Criterion[],
  scores: Record<string, unknown>,
): Record<string, string> {
  const problems: [string, string][] = []
  for (const { name, min_score, max_score } of criteria) {
    const value = Object.hasOwn(scores, name) ? scores[name] : undefined
    const range = `${min_score} to ${max_score}`
    if (value === undefined || value === null) problems.push([name, `needs a value from ${range}`])
    else if (typeof value !== 'number' || !(value >= min_score && value <= max_score)) {
      problems.push([name, `must be a number from ${range}`])
    }
  }
  for (const name of Object.keys(scores)) {
    if (!criteria.some((criterion) => criterion.name === name)) problems.push([name, 'is not in the rubric'])
  }
  return Object.fromEntries(problems)
}

export function describeRubricProblems(problems: Record<string, string>): string {
  return Object.entries(problems)
    .map(([name, problem]) => `"${name}" ${problem}`)
    .join('; ')
}

export function weightedMean(items: readonly { value: number; weight: number }[]): number {
  let total = 0
  let weights = 0
  for (const { value, weight } of items) {
    total += value * weight
    weights += weight
  }
  return total / weights
}

/** The weighted mean of the criteria, each scaled to 0..1. The scores must have no problems. */
export function scoreRubric(criteria: readonly Criterion[], scores: CriterionScores): number {
  return weightedMean(
    criteria.map(({ name, weight, min_score, max_score }) => ({
      value: ((scores[name] ?? NaN) - min_score) / (max_score - min_score),
      weight,
    })),
  )
}
