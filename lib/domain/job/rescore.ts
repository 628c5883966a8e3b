import { deriveId } from '@/lib/values/hash'
import type { AddReviewStep, AnnotateStep, PlanAuditStep } from '../recorder'
import { createAuditBatch, entriesOf, takesGrades } from '../reviews/audit'
import type { Review } from '../reviews/review'
import type { TrialState } from '../trial/trial'
import {
  isRescore,
  type JobLink,
  type JobPlan,
  type TaskPlan,
  type TrialPlan,
  type VerifierDefinition,
} from './plan'
import type { StoredJob } from './stored-job'

export function plannedTrialId(job: string, { agent, task, attempt }: Omit<TrialPlan, 'id'>): string {
  return deriveId('trl', { job, agent, task, attempt })
}

export function rescoredTrialId(job: string, originalId: string): string {
  return deriveId('trl', { job, rescores: originalId })
}

/** The id of the Trial that stands for one of the original's in a Job that rescores or reuses it. */
export function counterpartId(job: Pick<JobPlan, 'id' | 'link'>, original: TrialPlan): string {
  const { id } = job
  return isRescore(job) ? rescoredTrialId(id, original.id) : plannedTrialId(id, original)
}

/** Of the Tasks that both Jobs have, those whose data differs. Of a Trial that is carried, only the answer key can. */
export function findChangedTasks(before: readonly TaskPlan[], after: readonly TaskPlan[]): Set<string> {
  const data = new Map(before.map(({ name, pin }) => [name, pin.data]))
  const changed = after.filter(({ name, pin }) => (data.get(name) ?? pin.data) !== pin.data)
  return new Set(changed.map(({ name }) => name))
}

/** A Verifier's weight and minimum aside, where its pin allows. */
function versionOf({ grading_hash, content_hash }: VerifierDefinition): string | null {
  return grading_hash ?? content_hash
}

/**
 * Marks the Verifiers that may have been tuned on the original's grades, which would flatter them. A name proves nothing,
 * since it can be edited too: after a tuning, that is every new or changed Verifier of the kind that was tuned. The mark
 * is in the plan so that it goes wherever the Job does.
 */
export function markTuned(
  { job, tried = [] }: StoredJob,
  verifiers: readonly VerifierDefinition[],
): Pick<JobLink, 'held_out_only'> {
  const isMarked = ({ name }: VerifierDefinition): boolean => job.link?.held_out_only?.includes(name) ?? false
  const known = [...tried, ...job.verifiers.filter(isMarked)]
  const untuned = job.verifiers.filter((each) => !isMarked(each)).map(versionOf)
  const tuned = verifiers.filter(
    (verifier) =>
      isMarked(verifier) ||
      (!untuned.includes(versionOf(verifier)) &&
        known.some(({ name, kind }) => name === verifier.name || kind === verifier.kind)),
  )
  return tuned.length > 0 ? { held_out_only: tuned.map(({ name }) => name) } : {}
}

export function copyReview(review: Review, trial_id: string): Review {
  const idOf = (id: string): string => deriveId('rev', { trial_id, copy_of: id })
  const { corrects } = review
  return {
    ...review,
    id: idOf(review.id),
    trial_id,
    ...(corrects && { corrects: { ...corrects, review_id: idOf(corrects.review_id) } }),
  }
}

export type ClosingStep = PlanAuditStep | AddReviewStep | AnnotateStep

interface CarryingJob {
  job: JobPlan
  tasks: readonly TaskPlan[]
  trials: readonly TrialState[]
}

async function* carriedAuditSteps(
  original: StoredJob,
  { job, tasks, trials }: CarryingJob,
): AsyncGenerator<PlanAuditStep | AddReviewStep> {
  const audits = original.audits.filter(({ audit }) => !job.verifiers.some(({ name }) => name === audit.name))
  if (audits.length === 0) return
  // A reviewer is shown the answer key, so a grade does not outlast it.
  const changed = findChangedTasks(original.tasks, tasks)
  const graded = trials.filter(
    (trial) => trial.spend.carried && takesGrades(job, trial) && !changed.has(trial.task),
  )
  const carried = new Set(graded.map(({ id }) => id))
  const copies = new Map(
    original.trials.flatMap((trial) => {
      const id = counterpartId(job, trial)
      return carried.has(id) ? [[trial.id, id] as const] : []
    }),
  )
  // A sample of Trials of which only some were carried over is no longer drawn from all of an Agent's.
  const played = trials.filter((trial) => !carried.has(trial.id) && takesGrades(job, trial))
  const mixedAgents = new Set(played.map(({ agent }) => agent))
  const agents = new Map(original.trials.map(({ id, agent }) => [id, agent]))
  for (const batch of audits) {
    const hasOwnRivals = batch.audit.compares?.baseline_job_id === null
    const sent = entriesOf(batch).flatMap(({ trial_id: from, ...entry }) => {
      const trial_id = copies.get(from)
      const rival_id = hasOwnRivals ? copies.get(entry.rival_id ?? '') : entry.rival_id
      const sampled_from = mixedAgents.has(agents.get(from) ?? '') ? undefined : entry.sampled_from
      return trial_id && (rival_id || !hasOwnRivals)
        ? { ...entry, from, trial_id, rival_id, sampled_from }
        : []
    })
    if (sent.length > 0) yield { type: 'plan_audit', ...createAuditBatch(batch.audit, batch.at, sent) }
    for (const { from, trial_id: to } of sent) {
      for (const review of await original.loadReviews(from))
        if (review.verifier_name === batch.audit.name)
          yield { type: 'add_review', review: copyReview(review, to) }
    }
  }
}

/** Only a Trial's last execution is carried over, so what is on a record of an earlier one is put on the Trial. */
async function carriedAnnotationSteps(
  original: StoredJob,
  { job, trials }: CarryingJob,
): Promise<AnnotateStep[]> {
  const carried = new Set(trials.filter(({ spend }) => spend.carried).map(({ id }) => id))
  const originals = new Map(original.trials.map((trial) => [trial.id, trial]))
  const annotations = (await original.loadAnnotations()).flatMap(({ execution_id, ...annotation }) => {
    const from = originals.get(annotation.trial_id)
    const trial_id = from && counterpartId(job, from)
    if (!trial_id || !carried.has(trial_id)) return []
    const isOnLast = execution_id === undefined || execution_id === from.executions - 1
    return { ...annotation, trial_id, ...(!isOnLast && { sequence: undefined, citations: undefined }) }
  })
  return annotations.length > 0 ? [{ type: 'annotate', annotations }] : []
}

/** The audits, labels and notes of the Trials that were carried over, as the last steps of a run. */
export async function* closingSteps(original: StoredJob, carrying: CarryingJob): AsyncGenerator<ClosingStep> {
  yield* carriedAuditSteps(original, carrying)
  yield* await carriedAnnotationSteps(original, carrying)
}
