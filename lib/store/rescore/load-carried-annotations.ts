import { eq } from 'drizzle-orm'
import { trials } from '@/db/schema'
import type { Annotation } from '@/lib/domain/annotations/annotation'
import type { JobPlan } from '@/lib/domain/job/plan'
import { carriedAnnotationSteps } from '@/lib/domain/job/rescore'
import type { AnnotateStep } from '@/lib/domain/recorder'
import { annotationPages } from '../annotations/read-annotations'
import type { Store } from '../store'

function loadTrials({ db }: Store, jobId: string): Promise<{ id: string; executions: number }[]> {
  return db
    .select({ id: trials.id, executions: trials.executions })
    .from(trials)
    .where(eq(trials.job_id, jobId))
}

/** A rescore has only each Trial's last execution, so what is on a record of an earlier one is put on the Trial. */
export async function loadAnnotationsToCarry(store: Store, jobId: string): Promise<Annotation[]> {
  const all: Annotation[] = []
  for await (const page of annotationPages(store, jobId)) all.push(...page)
  if (all.length === 0) return []
  const lasts = new Map((await loadTrials(store, jobId)).map(({ id, executions }) => [id, executions - 1]))
  return all.map(({ execution_id, ...annotation }) =>
    execution_id === undefined || execution_id === lasts.get(annotation.trial_id)
      ? annotation
      : { ...annotation, sequence: undefined, citations: undefined },
  )
}

/** What a queued rescore takes from its original once its Trials have ended. Any other Job has none. */
export async function loadCarriedAnnotations(store: Store, job: JobPlan): Promise<AnnotateStep[]> {
  if (job.link?.kind !== 'rescore') return []
  const annotations = await loadAnnotationsToCarry(store, job.link.job_id)
  return carriedAnnotationSteps(job.id, await loadTrials(store, job.id), annotations)
}
