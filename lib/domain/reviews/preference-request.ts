import { z } from 'zod'
import { countOf, formatCount } from '@/lib/values/format'
import { typedText } from '../form'
import { reviewersSchema, sampleSchema } from './audit-request'
import type { ComparedAgents } from './preference'

const MAX_QUESTION_LENGTH = 2_000

/** What a person chooses when they ask which is better. */
export const preferenceTermsSchema = z.object({
  question: typedText(MAX_QUESTION_LENGTH).min(1, 'Give a question.'),
  /** How many Tasks. By default, all. */
  sample: sampleSchema,
  reviewers: reviewersSchema.default(1),
})
export type PreferenceTerms = z.input<typeof preferenceTermsSchema>

export interface PairsOutcome {
  job_id: string
  name: string
  compares: ComparedAgents
  reviewers: number
  shared_tasks: number
  /** The shared Tasks on which both sides have a Trial of their own that can be read. */
  pairs: number
  already_sent: number
  sent: number
  /** Nothing was sent. */
  is_preview: boolean
}

export function describeUnpaired({
  shared_tasks,
  pairs,
}: Pick<PairsOutcome, 'shared_tasks' | 'pairs'>): string | null {
  if (pairs === shared_tasks) return null
  return `Left out: ${formatCount(shared_tasks - pairs)} of ${countOf(shared_tasks, 'shared Task')}, where a side failed, did not finish, has nothing to read, or has the other's Trial.`
}

export function describePairsOutcome(outcome: PairsOutcome): string[] {
  const { name, compares, reviewers, sent, already_sent, is_preview } = outcome
  const pairs = `${countOf(sent, 'pair')} of ${compares.candidate} and ${compares.baseline}`
  return [
    `${is_preview ? 'This would send' : 'Sent'} ${pairs} to review under "${name}", for ${countOf(reviewers, 'reviewer')} each.`,
    already_sent > 0 && `It already held ${countOf(already_sent, 'pair')}.`,
    describeUnpaired(outcome),
  ].filter((line) => typeof line === 'string')
}
