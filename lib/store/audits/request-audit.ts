import { randomUUID } from 'node:crypto'
import { and, eq } from 'drizzle-orm'
import { auditResults } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { readForm } from '@/lib/domain/form'
import type { JobPlan } from '@/lib/domain/job/plan'
import { recordAll } from '@/lib/domain/recorder'
import type { Audit } from '@/lib/domain/reviews/audit'
import {
  type AuditOutcome,
  type AuditTerms,
  auditTermsSchema,
  describeLeftOut,
} from '@/lib/domain/reviews/audit-request'
import type { TrialFilter } from '@/lib/domain/trial/filter'
import { digestOfValue } from '@/lib/values/hash'
import { resolveFilter } from '../causes/get-causes'
import { findEvaluation } from '../jobs/job-row'
import { lockJob } from '../recorder/locked-job'
import { createStoreRecorder } from '../recorder/store-recorder'
import type { Store } from '../store'
import { findRubric, saveRubric } from './rubrics'
import { surveyTrials } from './survey-trials'

export interface AuditRequest extends AuditTerms {
  /** An id, or a unique start of one. */
  job: string
  filter: TrialFilter
  /** The same seed draws the same sample from the same Trials. */
  seed?: string
}

async function defineAudit(store: Store, job: JobPlan, terms: AuditTerms): Promise<Audit> {
  if (typeof terms.rubric !== 'string') await saveRubric(store, terms.rubric)
  const { audit_name, instructions, criteria, minimum } =
    typeof terms.rubric === 'string'
      ? await findRubric(store, job, terms.rubric)
      : { ...terms.rubric, audit_name: terms.rubric.name }
  const pinned = { instructions, criteria, minimum, reviews_required: terms.reviewers }
  return {
    name: terms.name ?? audit_name,
    kind: 'human',
    content_hash: digestOfValue(pinned),
    weight: 1,
    ...pinned,
  }
}

/** Uniform and without replacement: the ids whose seeded hashes come first. Their order is kept. */
function drawSample(ids: string[], size: number, seed: string): string[] {
  const lots = ids.map((id) => ({ id, lot: digestOfValue([seed, id]) }))
  const drawn = new Set(lots.toSorted((a, b) => (a.lot < b.lot ? -1 : 1)).slice(0, size))
  return lots.filter((entry) => drawn.has(entry)).map(({ id }) => id)
}

async function loadSentIds({ db }: Store, jobId: string, name: string): Promise<Set<string>> {
  const rows = await db
    .select({ id: auditResults.trial_id })
    .from(auditResults)
    .where(and(eq(auditResults.job_id, jobId), eq(auditResults.verifier_name, name)))
  return new Set(rows.map(({ id }) => id))
}

/** Sends matching Trials to people. Those sent before count towards the sample, so a repeat adds nothing. */
export async function requestAudit(outer: Store, request: AuditRequest): Promise<AuditOutcome> {
  const terms = readForm(auditTermsSchema(request), request)
  const { id, plan } = await findEvaluation(outer, request.job)
  const filter = await resolveFilter(outer, id, request.filter)
  return outer.db.transaction(async (db) => {
    const store = { ...outer, db }
    // Held from the count to the write, so that two requests at once draw one sample.
    await lockJob(db, store.projectId, id)
    const audit = await defineAudit(store, plan, terms)
    const { matching, sendable, left_out } = await surveyTrials(db, id, filter)
    if (sendable.length === 0) {
      const cause = describeLeftOut(left_out) ?? 'None matches the filter.'
      throw new TrialbookError('conflict', `No Trial can be sent to review. ${cause}`)
    }
    const sent = await loadSentIds(store, id, audit.name)
    const unsent = sendable.filter((trialId) => !sent.has(trialId))
    const already_sent = sendable.length - unsent.length
    const { sample = null, reviewers } = terms
    const trial_ids =
      sample === null
        ? unsent
        : drawSample(unsent, Math.max(0, sample - already_sent), request.seed ?? randomUUID())
    const at = new Date().toISOString()
    await recordAll(createStoreRecorder(store, id), [{ type: 'plan_audit', audit, trial_ids, at }])
    return { job_id: id, name: audit.name, reviewers, sample, matching, left_out, already_sent, trial_ids }
  })
}
