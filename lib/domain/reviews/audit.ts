import { z } from 'zod'
import { digestOfValue } from '@/lib/values/hash'
import { countSchema, idSchema, timestampSchema } from '@/lib/values/scalars'
import { TrialbookError } from '../errors'
import { type ProjectAddress, projectAddressSchema } from '../job/hosted-link'
import { isRescore, type JobPlan, type VerifierDefinition, verifierDefinitionSchema } from '../job/plan'
import { criterionSchema } from '../scoring/rubric'
import type { TrialStatus } from '../trial/status'
import { type FailureCode, stopsJob } from '../trial/execution'
import { type ComparedAgents, comparedAgentsSchema } from './preference'

/**
 * A human Verifier that was added to a Job after the fact. It is outside the pins, so its grades never enter
 * the score. Reviews name it as they name any Verifier, so its name is not one of the Job's own.
 */
const auditSchema = verifierDefinitionSchema.extend({
  kind: z.literal('human'),
  criteria: z.array(criterionSchema).min(1),
  /** The hosted project that it was read from, and that it stays in. */
  taken_from: projectAddressSchema.optional(),
  /** Only where the question is which is better. Its Trials are the candidate's. */
  compares: comparedAgentsSchema.optional(),
})
export type Audit = VerifierDefinition & {
  kind: 'human'
  taken_from?: ProjectAddress
  compares?: ComparedAgents
}

/** What an audit knows of one of its Trials, beside the reviews. */
export const auditEntrySchema = z.object({
  sampled_from: countSchema
    .optional()
    .describe("Only if it was drawn at random from all of its Agent's Trials: how many those were."),
  rival_id: idSchema.optional().describe("The baseline's Trial that it is held against."),
  withdrawn_at: timestampSchema.optional().describe('When it was taken out of the queue.'),
  resent_at: timestampSchema.optional().describe('When it was last sent again, after a withdrawal.'),
})
export type AuditEntry = z.infer<typeof auditEntrySchema>

/** Trials that were sent to an audit together. A batch may name them again, to add to their entries. */
export const auditBatchSchema = z.object({
  audit: auditSchema,
  trial_ids: z.array(idSchema),
  at: timestampSchema,
  entries: z.record(idSchema, auditEntrySchema).optional(),
})
export type AuditBatch = z.infer<typeof auditBatchSchema>

/** Leaves out the entries that say nothing. */
export function createAuditBatch(
  audit: Audit,
  at: string,
  sent: readonly (AuditEntry & { trial_id: string })[],
): AuditBatch {
  const entries = sent.flatMap(({ trial_id, sampled_from, rival_id, withdrawn_at, resent_at }) => {
    const known = Object.entries({ sampled_from, rival_id, withdrawn_at, resent_at }).filter(
      ([, value]) => value,
    )
    return known.length > 0 ? [[trial_id, Object.fromEntries(known)] as const] : []
  })
  const trial_ids = sent.map(({ trial_id }) => trial_id)
  return { audit, trial_ids, at, ...(entries.length > 0 && { entries: Object.fromEntries(entries) }) }
}

export function entriesOf({ trial_ids, entries }: AuditBatch): (AuditEntry & { trial_id: string })[] {
  return trial_ids.map((trial_id) => ({ trial_id, ...entries?.[trial_id] }))
}

function isLater(one: string | undefined, other: string | undefined): boolean {
  return one !== undefined && (other === undefined || Date.parse(one) > Date.parse(other))
}

/**
 * A stored entry once a batch of the time `at` has named it again. Of a withdrawal and a request the later holds, in
 * whichever order two copies of the Job hear of them.
 */
export function mergeEntries(stored: AuditEntry, given: AuditEntry, at: string): AuditEntry {
  const isSentAgain = stored.withdrawn_at && !given.withdrawn_at && isLater(at, stored.withdrawn_at)
  const latest = (...times: (string | undefined)[]): string | undefined =>
    times.reduce((one, other) => (isLater(other, one) ? other : one))
  const givenAt = latest(given.resent_at, isSentAgain ? at : undefined)
  const resent_at = latest(stored.resent_at, givenAt)
  // Only the last request says how it was drawn: one that was withdrawn from a sample may come back by a filter.
  const storedFrom = isLater(givenAt, stored.resent_at) ? undefined : stored.sampled_from
  const givenFrom = isLater(stored.resent_at, givenAt) ? undefined : given.sampled_from
  const withdrawn_at = latest(stored.withdrawn_at, given.withdrawn_at)
  return {
    sampled_from: Math.max(storedFrom ?? 0, givenFrom ?? 0) || undefined,
    rival_id: stored.rival_id,
    withdrawn_at: isLater(resent_at, withdrawn_at) ? undefined : withdrawn_at,
    resent_at,
  }
}

/** The audit as it holds for one Trial. One that was withdrawn counts with the reviews that it has. */
export function auditOfEntry<Terms extends VerifierDefinition>(
  audit: Terms,
  { withdrawn_at }: { withdrawn_at?: string | null },
): Terms {
  return withdrawn_at ? { ...audit, reviews_required: 1 } : audit
}

export function defineAudit(
  name: string,
  { instructions, criteria, minimum }: Pick<Audit, 'instructions' | 'criteria' | 'minimum'>,
  reviews_required: number,
): Audit {
  const pinned = { instructions, criteria, minimum, reviews_required }
  return { name, kind: 'human', content_hash: digestOfValue(pinned), weight: 1, ...pinned }
}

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

function termsOf({
  instructions,
  criteria,
  minimum,
  reviews_required = 1,
  compares,
}: Audit): Record<string, unknown> {
  return {
    instructions,
    criteria,
    Agents: compares ?? null,
    'pass mark': minimum,
    'number of reviewers': reviews_required,
  }
}

export function listChangedTerms(earlier: Audit, audit: Audit): string[] {
  const [before, after] = [termsOf(earlier), termsOf(audit)]
  return Object.keys(before).filter((term) => digestOfValue(before[term]) !== digestOfValue(after[term]))
}

/** Refuses what would change the terms of work that people may have graded, or take a Verifier's name. */
export function checkAuditFits(job: JobPlan, audit: Audit, earlier: Audit | undefined): void {
  const refuse = (message: string): never => {
    throw new TrialbookError('conflict', message, { fields: { name: message } })
  }
  if (job.verifiers.some(({ name }) => name === audit.name)) {
    refuse(`"${audit.name}" is one of this Job's Verifiers. Give the audit another name.`)
  }
  const changed = listChangedTerms(earlier ?? audit, audit)
  if (changed.length === 0) return
  refuse(
    `This Job already has an audit "${audit.name}", which differs in its ${changed.join(' and ')}. ` +
      'Use the same settings, or give this audit another name.',
  )
}
