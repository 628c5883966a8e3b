import { and, eq } from 'drizzle-orm'
import { auditResults, trials } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { originalOf } from '@/lib/domain/job/plan'
import { type Audit, createAuditBatch } from '@/lib/domain/reviews/audit'
import type { Withdrawal } from '@/lib/results/schemas/reviews'
import { findCarryingJobs, findEvaluation, findJobOrNull, type JobRow } from '../jobs/job-row'
import { type Counterpart, COUNTERPART_COLUMNS, pairCounterparts } from '../reviews/counterparts'
import type { Store } from '../store'
import { IS_IN_AUDIT, isOfAudit, loadAudits } from './load-audits'
import { loadSent, sendBatch, withJobLocked } from './send-batch'

/** When each Trial is withdrawn, by its id. */
type Times = ReadonlyMap<string, string>

/** Each Job that is joined to this one by rescores and reuses, after the `neighbour` through which it is joined. */
export async function findJobsSharingAudits(
  store: Store,
  neighbour: JobRow,
  seen: Set<string> = new Set([neighbour.id]),
): Promise<{ job: JobRow; neighbour: JobRow }[]> {
  const originalId = originalOf(neighbour.plan)
  const original = originalId && (await findJobOrNull(store, originalId))
  const found = []
  for (const job of [...(original ? [original] : []), ...(await findCarryingJobs(store, neighbour.id))]) {
    if (seen.has(job.id)) continue
    found.push({ job, neighbour }, ...(await findJobsSharingAudits(store, job, seen.add(job.id))))
  }
  return found
}

function loadAudited({ db }: Store, job: JobRow, name: string): Promise<(Counterpart & { at: string })[]> {
  return db
    .select({ ...COUNTERPART_COLUMNS, at: auditResults.requested_at })
    .from(auditResults)
    .innerJoin(trials, eq(trials.id, auditResults.trial_id))
    .where(isOfAudit(job.id, name))
}

/** Of these Trials, it withdraws those that still wait, and counts them. */
function withdrawWaiting(outer: Store, job: JobRow, audit: Audit, times: Times): Promise<number> {
  return withJobLocked(outer, job.id, async (store) => {
    const waiting = await store.db
      .select({ trial_id: auditResults.trial_id })
      .from(auditResults)
      .where(and(isOfAudit(job.id, audit.name), eq(auditResults.status, 'awaiting_review')))
    const entries = waiting
      .filter(({ trial_id }) => times.has(trial_id))
      .map(({ trial_id }) => ({ trial_id, withdrawn_at: times.get(trial_id) }))
    if (entries.length > 0)
      await sendBatch(store, job.id, createAuditBatch(audit, new Date().toISOString(), entries))
    return entries.length
  })
}

/** Withdraws the same Trials in the Jobs that share the audit, or they would stay in the queue for these. */
export async function passOnWithdrawal(
  store: Store,
  from: JobRow,
  audit: Audit,
  given: Times,
): Promise<void> {
  if (given.size === 0) return
  const times = new Map(given)
  for (const { job, neighbour } of await findJobsSharingAudits(store, from)) {
    const own = await loadAudited(store, job, audit.name)
    const known = await loadAudited(store, neighbour, audit.name)
    const pairs =
      originalOf(job.plan) === neighbour.id
        ? pairCounterparts(job.plan, known, own)
        : pairCounterparts(neighbour.plan, own, known).map(([original, copy]) => [copy, original] as const)
    for (const [source, target] of pairs) {
      const time = times.get(source.id)
      // A copy keeps the time at which its original was sent. An audit that only has the same name does not.
      if (time && source.at === target.at) times.set(target.id, time)
    }
    await withdrawWaiting(store, job, audit, times)
  }
}

/** Takes the audit's Trials that still wait out of the queue. One that has some of its reviews counts with those. */
export async function withdrawAudit(store: Store, typedJob: string, name: string): Promise<Withdrawal> {
  const job = await findEvaluation(store, typedJob)
  const { id } = job
  const audits = await loadAudits(store.db, id)
  const audit = audits.find((each) => each.name === name)
  if (!audit) {
    const known = audits.map((each) => `"${each.name}"`).join(', ') || 'none'
    throw new TrialbookError('not_found', `Job ${id} has no audit named "${name}". Its audits: ${known}.`)
  }
  const sent = await loadSent(store, id, name)
  const at = new Date().toISOString()
  const times = new Map([...sent.keys()].map((trialId) => [trialId, at]))
  const withdrawn = await withdrawWaiting(store, job, audit, times)
  if (withdrawn > 0) await passOnWithdrawal(store, job, audit, times)
  const graded = await store.db.$count(auditResults, and(isOfAudit(id, name), IS_IN_AUDIT))
  return { job_id: id, name, withdrawn, graded }
}
