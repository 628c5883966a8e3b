import { z } from 'zod'
import { idSchema, timestampSchema } from '@/lib/values/scalars'
import { TrialbookError } from '../errors'
import { type ProjectAddress, projectAddressSchema } from '../job/hosted-link'
import { isRescore, type JobPlan, type VerifierDefinition, verifierDefinitionSchema } from '../job/plan'
import { criterionSchema } from '../scoring/rubric'
import type { TrialStatus } from '../trial/status'
import { type FailureCode, stopsJob } from '../trial/execution'

/**
 * A human Verifier that was added to a Job after the fact. It is outside the pins, so its grades never enter
 * the score. Reviews name it as they name any Verifier, so its name is not one of the Job's own.
 */
const auditSchema = verifierDefinitionSchema.extend({
  kind: z.literal('human'),
  criteria: z.array(criterionSchema).min(1),
  /** The hosted project that it was read from, and that it stays in. */
  taken_from: projectAddressSchema.optional(),
})
export type Audit = VerifierDefinition & { kind: 'human'; taken_from?: ProjectAddress }

/** Trials that were sent to an audit together. */
export const auditBatchSchema = z.object({
  audit: auditSchema,
  trial_ids: z.array(idSchema),
  at: timestampSchema,
})
export type AuditBatch = z.infer<typeof auditBatchSchema>

/** No execution can follow these, so a grade is of the Trial's selected execution for good. */
export const AUDITABLE_STATUSES: readonly TrialStatus[] = ['awaiting_review', 'succeeded']

/**
 * Only a final Trial takes grades. A rescore is never resumed, so there a Trial is final even if a Verifier broke or
 * its API key was refused.
 */
export function takesGrades(
  job: Pick<JobPlan, 'link'>,
  { status, error_code }: { status: TrialStatus; error_code: FailureCode | null },
): boolean {
  const brokeVerifier = error_code === 'verifier_failed' || stopsJob(error_code)
  return AUDITABLE_STATUSES.includes(status) || (isRescore(job) && brokeVerifier)
}

function termsOf({ instructions, criteria, minimum, reviews_required = 1 }: Audit): Record<string, unknown> {
  return {
    instructions,
    criteria: criteria.map((one) => [one.name, one.description, one.min_score, one.max_score, one.weight]),
    'pass mark': minimum,
    'number of reviewers': reviews_required,
  }
}

/** Refuses what would change the terms of work that people may have graded, or take a Verifier's name. */
export function checkAuditFits(job: JobPlan, audit: Audit, earlier: Audit | undefined): void {
  const refuse = (message: string): never => {
    throw new TrialbookError('conflict', message, { fields: { name: message } })
  }
  if (job.verifiers.some(({ name }) => name === audit.name)) {
    refuse(`"${audit.name}" is one of this Job's Verifiers. Give the audit another name.`)
  }
  if (!earlier) return
  const [before, after] = [termsOf(earlier), termsOf(audit)]
  const changed = Object.keys(before).filter(
    (term) => JSON.stringify(before[term]) !== JSON.stringify(after[term]),
  )
  if (changed.length === 0) return
  refuse(
    `This Job already has an audit "${audit.name}", which differs in its ${changed.join(' and ')}. ` +
      'Use the same settings, or give this audit another name.',
  )
}
