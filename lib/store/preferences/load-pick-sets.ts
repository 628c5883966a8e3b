import { and, eq, isNotNull } from 'drizzle-orm'
import { auditResults, jobs, trials } from '@/db/schema'
import { originalOf } from '@/lib/domain/job/plan'
import type { Audit } from '@/lib/domain/reviews/audit'
import { pairFindingSchema, type TrialPairKeys } from '@/lib/domain/scan/pair'
import { SIMULATED_SCANNER } from '@/lib/domain/scan/scan'
import { groupBy } from '@/lib/results/group'
import { wholeSpend } from '@/lib/results/job-totals'
import type { PickSet } from '@/lib/results/schemas/preferences'
import { oneLine } from '@/lib/values/format'
import { isOfAudit, loadAudits } from '../audits/load-audits'
import { surveyTrials } from '../audits/survey-trials'
import { cachedForJob } from '../jobs/job-cache'
import { findJobOrNull, findScans, isJobLive, type JobRow } from '../jobs/job-row'
import { recentTotals } from '../jobs/job-totals'
import { loadTaskPlans } from '../jobs/load-tasks'
import { loadScanOutputs } from '../scans/scan-source'
import { isAmongIds } from '../search'
import type { Store } from '../store'

const REASON_LENGTH = 300

/** With those that were withdrawn. */
export async function loadSentPairs(
  { db }: Store,
  jobId: string,
  name: string,
): Promise<(typeof auditResults.$inferSelect & { task: string })[]> {
  const rows = await db
    .select({ entry: auditResults, task: trials.task })
    .from(auditResults)
    .innerJoin(trials, eq(trials.id, auditResults.trial_id))
    .where(isOfAudit(jobId, name))
    .orderBy(auditResults.requested_at, auditResults.trial_id)
  return rows.map(({ entry, task }) => ({ ...entry, task }))
}

async function loadPeoplesPicks(
  store: Store,
  job_id: string,
  { name, instructions, compares }: Audit,
): Promise<PickSet[]> {
  if (!compares) return []
  const sent = await loadSentPairs(store, job_id, name)
  const requests = Array.from(groupBy(sent, (row) => row.requested_at).values(), (own) =>
    own.map(({ task }) => task),
  )
  const picks = sent
    .filter(({ status }) => status !== 'withdrawn')
    .map(({ trial_id, rival_id, result: { status, score, feedback } }): PickSet['picks'][number] => ({
      trial_id,
      rival_id: rival_id ?? trial_id,
      state: status === 'awaiting_review' ? 'waiting' : score === null ? 'cannot_tell' : 'picked',
      preference: score === null ? null : 2 * score - 1,
      reason: oneLine(feedback, REASON_LENGTH),
    }))
  return [{ job_id, name, question: instructions, judge: null, compares, requests, picks }]
}

async function readFindings(
  store: Store,
  scanId: string,
): Promise<{ picks: PickSet['picks']; problem: string | null }> {
  const pairs = new Map(
    (await loadTaskPlans(store, scanId)).map(({ name, input }) => [name, input as TrialPairKeys]),
  )
  const outputs = await loadScanOutputs(store, scanId)
  const picks = outputs.map(({ task, output }): PickSet['picks'][number] => {
    const { candidate, baseline } = pairs.get(task)!
    const {
      preference = null,
      changed_with_order,
      explanation = '',
    } = pairFindingSchema.safeParse(output).data ?? {}
    const state = preference === null ? 'waiting' : changed_with_order ? 'changed_with_order' : 'picked'
    return {
      trial_id: candidate.trial_id,
      rival_id: baseline.trial_id,
      state,
      preference,
      reason: oneLine(explanation, REASON_LENGTH),
    }
  })
  return { picks, problem: outputs.find(({ status }) => status === 'failed')?.reason ?? null }
}

async function loadJudgesPicks(store: Store, scan: JobRow): Promise<PickSet[]> {
  if (!scan.plan.scan?.pairs) return []
  const {
    job_id,
    model,
    pairs: { question, ...compares },
  } = scan.plan.scan
  const { totals, revision } = await recentTotals(store, scan)
  const { picks, problem } = await cachedForJob(store, scan, {
    name: 'picks',
    version: revision,
    make: () => readFindings(store, scan.id),
  })
  const simulated = model === SIMULATED_SCANNER
  const judge = {
    model,
    simulated,
    is_running: isJobLive(store, scan),
    problem,
    usage: wholeSpend(totals.spend),
  }
  return [{ job_id, name: scan.id, question, judge, compares, picks }]
}

async function findEmptyTrials(store: Store, jobId: string | null): Promise<string[]> {
  const job = jobId && (await findJobOrNull(store, jobId))
  if (!job) return []
  const make = async (): Promise<string[]> => (await surveyTrials(store.db, job.id, {})).empty_ids
  return cachedForJob(store, job, { name: 'empty trials', make })
}

async function withOrigins(store: Store, set: PickSet): Promise<PickSet> {
  const { db, projectId } = store
  const empty = [
    ...(await findEmptyTrials(store, set.job_id)),
    ...(await findEmptyTrials(store, set.compares.baseline_job_id)),
  ]
  const ids = [...empty, ...set.picks.flatMap(({ trial_id, rival_id }) => [trial_id, rival_id])]
  const copies = await db
    .select({ id: trials.id, from: trials.carried_from })
    .from(trials)
    .innerJoin(jobs, eq(jobs.id, trials.job_id))
    .where(and(isAmongIds(trials.id, ids), isNotNull(trials.carried_from), eq(jobs.project_id, projectId)))
  const origins = new Map(copies.map(({ id, from }) => [id, from?.trial_id]))
  const picks = set.picks.map((pick) => {
    const [trial_id, rival_id] = [origins.get(pick.trial_id), origins.get(pick.rival_id)]
    if (!trial_id && !rival_id) return pick
    return { ...pick, origins: { trial_id: trial_id ?? pick.trial_id, rival_id: rival_id ?? pick.rival_id } }
  })
  return { ...set, picks, empty_origins: empty.map((id) => origins.get(id) ?? id) }
}

/**
 * All that people and judges were asked about which is better, with one of this Job's Agents as the candidate. A rescore
 * or a reuse has copies of people's picks, but a judge's stay with the original.
 */
export async function loadPickSets(store: Store, job: JobRow): Promise<PickSet[]> {
  const sets: PickSet[] = []
  for (const audit of await loadAudits(store.db, job.id))
    sets.push(...(await loadPeoplesPicks(store, job.id, audit)))
  const holders = new Map([[job.id, job]])
  // The loop also visits the Jobs that it adds.
  for (const { id, plan } of holders.values()) {
    for (const scan of await findScans(store, id)) sets.push(...(await loadJudgesPicks(store, scan)))
    const originalId = originalOf(plan)
    const original = originalId && (await findJobOrNull(store, originalId))
    if (original) holders.set(original.id, original)
  }
  return Promise.all(sets.map((set) => withOrigins(store, set)))
}
