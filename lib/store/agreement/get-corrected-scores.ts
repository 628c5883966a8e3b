import { and, eq } from 'drizzle-orm'
import { auditResults, tasks, trials } from '@/db/schema'
import { isHeldOut } from '@/lib/domain/reviews/held-out'
import { outcomeUnder } from '@/lib/domain/scoring/assessment'
import { isRandomSample } from '@/lib/results/agreement/agent-grades'
import { correctVerifier } from '@/lib/results/agreement/corrected-score'
import type { AutomaticResult } from '@/lib/results/agreement/graded-trial'
import { groupBy } from '@/lib/results/group'
import type { CorrectedScore } from '@/lib/results/schemas/reviews'
import { MIN_GRADED_TASKS } from '@/lib/stats/corrected'
import { loadAudits } from '../audits/load-audits'
import { surveyTrials } from '../audits/survey-trials'
import { cachedForJob } from '../jobs/job-cache'
import type { JobRow } from '../jobs/job-row'
import type { Store } from '../store'
import { loadAuditedTrials, loadAutomaticResults } from './load-grades'
import { findReplacedSinceGraded } from './replaced-episodes'

async function correctScores({ db }: Store, job: JobRow): Promise<CorrectedScore[]> {
  const { id, agent, task, outcome, score } = trials
  const all = await db
    .select({ id, agent, task, outcome, score })
    .from(trials)
    .where(eq(trials.job_id, job.id))
  const byAgent = groupBy(all, (trial) => trial.agent)
  const gradable = new Set((await surveyTrials(db, job.id, {})).sendable.map(({ trial_id }) => trial_id))
  // A pick between two Trials is no grade of either.
  const pairs = (await loadAudits(db, job.id)).flatMap(({ name, compares }) => (compares ? name : []))
  const graded = (await loadAuditedTrials(db, job.id)).filter(
    ({ grade }) => !pairs.includes(grade.verifier_name),
  )
  const audited = groupBy(graded, (trial) => trial.agent)
  const results = await loadAutomaticResults(db, job)
  const replaced = await findReplacedSinceGraded(db, job.id)
  const planned = await db
    .select({ name: tasks.name, verifiers: tasks.verifiers })
    .from(tasks)
    .where(eq(tasks.job_id, job.id))
  const verifiersOf = new Map(planned.map(({ name, verifiers }) => [name, verifiers]))

  const corrected: CorrectedScore[] = []
  for (const { name: agent } of job.plan.agents) {
    const own = byAgent.get(agent) ?? []
    for (const [audit, sent] of groupBy(audited.get(agent) ?? [], ({ grade }) => grade.verifier_name)) {
      if (
        !isRandomSample(
          sent,
          own.filter(({ id }) => gradable.has(id)),
        )
      )
        continue
      const grades = new Map(sent.map(({ id, grade }) => [id, grade.score]))
      for (const { name: verifier, kind, simulated = false } of job.plan.verifiers) {
        const isTuned = job.plan.link?.held_out_only?.includes(verifier)
        const resultOf = (id: string): AutomaticResult | null =>
          results.get(id)?.find(({ verifier_name }) => verifier_name === verifier) ?? null
        const checked = own.filter(
          ({ id, task }) => resultOf(id) || verifiersOf.get(task)?.includes(verifier),
        )
        const figures = correctVerifier(
          checked.map(({ id, task, outcome }) => {
            const result = resultOf(id)
            return {
              task,
              outcome: outcomeUnder(outcome, result),
              score: result?.score ?? null,
              is_gradable: gradable.has(id),
              people: replaced.has(id) ? null : (grades.get(id) ?? null),
              is_tuned_on: isTuned && !isHeldOut(task),
            }
          }),
        )
        const marks = {
          is_judge: kind === 'agent',
          simulated,
          ...(isTuned && { held_out_only: true as const }),
          ...(checked.length < own.length && { own_tasks_only: true as const }),
        }
        if (figures) corrected.push({ agent, verifier, audit, ...figures, ...marks })
      }
    }
  }
  return corrected
}

/** Each automatic Verifier's score of each Agent, corrected by each audit that is a random sample of its Trials. */
export async function getCorrectedScores(store: Store, job: JobRow): Promise<CorrectedScore[]> {
  const isGrade = and(eq(auditResults.job_id, job.id), eq(auditResults.status, 'succeeded'))
  if ((await store.db.$count(auditResults, isGrade)) < MIN_GRADED_TASKS) return []
  return cachedForJob(store, job, { name: 'corrections', make: () => correctScores(store, job) })
}
