import { z } from 'zod'
import { countOf, formatCount } from '@/lib/values/format'
import { typedNameSchema } from '../form'
import { MAX_REVIEWERS } from './reviewer'
import { type SavedRubric, savedRubricSchema } from './saved-rubric'

/** What a person chooses when they send Trials to review. */
export interface AuditTerms {
  /** A new rubric, which is saved too, or the name of a saved one or of one of the Job's Verifiers. */
  rubric: SavedRubric | string
  /** The rubric is an edit of the saved one of its name, and is saved as that one's next version. */
  is_edit?: boolean
  /** The audit's name in the Job. By default, the rubric's. */
  name?: string
  /** How many of the matching Trials the audit is to hold, with those that it holds already. By default, all. */
  sample?: number
  reviewers: number
}

const SAMPLE = 'Give a whole number, 1 or more.'
const REVIEWERS = `Give a whole number from 1 to ${MAX_REVIEWERS}.`

export const sampleSchema = z.int(SAMPLE).positive(SAMPLE).optional()
export const reviewersSchema = z.int(REVIEWERS).min(1, REVIEWERS).max(MAX_REVIEWERS, REVIEWERS)

export function auditTermsSchema({ rubric }: AuditTerms): z.ZodType<AuditTerms> {
  return z.object({
    // A union would report the rubric as a whole, and not the field at fault.
    rubric: typeof rubric === 'string' ? z.string() : savedRubricSchema,
    is_edit: z.boolean().optional(),
    name: typedNameSchema.optional(),
    sample: sampleSchema,
    reviewers: reviewersSchema,
  })
}

/** Matching Trials that cannot be sent, by cause. */
export interface LeftOut {
  unfinished: number
  /** A resume or a retry may yet replace what a reviewer would have read. */
  broken: number
  empty: number
}

export interface AuditOutcome {
  job_id: string
  name: string
  reviewers: number
  sample: number | null
  matching: number
  left_out: LeftOut
  /** Matching Trials that the audit held before. */
  already_sent: number
  /** Those that this request added. */
  trial_ids: string[]
  /** How many of those are each Agent's. */
  agents: { name: string; trials: number }[]
  /** What the audit holds of these Agents is a random sample of all their Trials. */
  is_random: boolean
  /** Nothing was sent or saved. */
  is_preview: boolean
}

export function describeLeftOut({ unfinished, broken, empty }: LeftOut): string | null {
  const causes = [
    [unfinished, 'not finished'],
    [broken, 'cancelled or ended by an error'],
    [empty, 'with no transcript or answer to read'],
  ] as const
  const parts = causes.filter(([count]) => count > 0).map(([count, why]) => `${formatCount(count)} ${why}`)
  return parts.length > 0 ? `Left out: ${parts.join(', ')}.` : null
}

/** What was sent, and then each way in which that falls short of what was asked for. */
export function describeAuditOutcome(outcome: AuditOutcome): string[] {
  const { name, reviewers, sample, already_sent, trial_ids, left_out, agents, is_random, is_preview } =
    outcome
  const held = already_sent + trial_ids.length
  return [
    trial_ids.length > 0
      ? `${is_preview ? 'This would send' : 'Sent'} ${countOf(trial_ids.length, 'Trial')} to review under "${name}", for ${countOf(reviewers, 'reviewer')} each.`
      : `No more Trials ${is_preview ? 'would be' : 'were'} sent to "${name}".`,
    agents.length > 1 &&
      `By Agent: ${agents.map(({ name, trials }) => `${name} ${formatCount(trials)}`).join(', ')}.`,
    !is_random &&
      "The audit is not a random sample of all of an Agent's Trials, so it cannot correct a judge's score until all of them are graded.",
    already_sent > 0 &&
      `The audit already held ${countOf(already_sent, 'matching Trial')}${sample === null ? '.' : ', and the sample includes what it holds.'}`,
    sample !== null &&
      sample > held &&
      `A sample of ${formatCount(sample)} is more than can be sent, so the audit holds all ${formatCount(held)}.`,
    describeLeftOut(left_out),
  ].filter((line) => typeof line === 'string')
}
