import { existsSync } from 'node:fs'
import { isAbsolute, join, resolve } from 'node:path'
import type { Annotation } from '@/lib/domain/annotations/annotation'
import { TrialbookError } from '@/lib/domain/errors'
import type { TaskPlan } from '@/lib/domain/job/plan'
import type { StoredExecution, StoredJob } from '@/lib/domain/job/stored-job'
import type { ExecutionKey, Step } from '@/lib/domain/recorder'
import type { AuditBatch } from '@/lib/domain/reviews/audit'
import type { Review } from '@/lib/domain/reviews/review'
import { selectedExecutionId } from '@/lib/domain/trial/status'
import { JobTally } from '@/lib/results/job-tally'
import { totalJob } from '@/lib/results/job-totals'
import type { Warn } from '../import/import-format'
import { findJobPlan, readFinish } from './documents'
import { ImportedFolderReader, refuseLinks } from './import'
import { CONFIG_FILE } from './layout'

/** Leaves episodes and artifacts unread until one execution's are asked for. */
class LazyFolderReader extends ImportedFolderReader {
  protected override *contentsOf(): Generator<Step> {}

  readContents(key: ExecutionKey): Pick<StoredExecution, 'records' | 'artifacts'> {
    const steps = [...super.contentsOf({ key, read: 0 })]
    return {
      records: steps.flatMap((step) => (step.type === 'append_records' ? step.records : [])),
      artifacts: steps.filter((step) => step.type === 'add_artifact'),
    }
  }
}

/** Whether what was typed for a Job is the path of its folder, and not a name for the store to look up. */
export function namesFolder(typed: string): boolean {
  return isAbsolute(typed) || /^\.\.?([/\\]|$)/.test(typed) || existsSync(join(typed, CONFIG_FILE))
}

/** Reads a Job folder from anywhere as data, with no database. A damaged Trial is left unfinished, with a warning. */
export async function openJobFolder(path: string, warn: Warn): Promise<StoredJob> {
  const folder = resolve(path)
  const job = findJobPlan(folder)
  if (!job) {
    const advice = 'Name one such as .trialbook/jobs/JOB_ID, or one that `job export` wrote.'
    throw new TrialbookError('not_found', `${path} is not a Job folder: it has no ${CONFIG_FILE}. ${advice}`)
  }
  refuseLinks(folder)
  const reader = new LazyFolderReader(folder)
  const tally = new JobTally()
  const tasks: TaskPlan[] = []
  const audits: AuditBatch[] = []
  const annotations: Annotation[][] = []
  const reviews = new Map<string, Review[]>()
  const reviewsOf = (trialId: string): Review[] => reviews.get(trialId) ?? []
  for (const step of reader.allSteps(warn)) {
    await tally.record(step)
    if (step.type === 'plan_trials') tasks.push(...step.tasks)
    else if (step.type === 'plan_audit') audits.push(step)
    else if (step.type === 'annotate') annotations.push(step.annotations)
    else if (step.type === 'add_review')
      reviews.set(step.review.trial_id, [...reviewsOf(step.review.trial_id), step.review])
  }
  const trials = [...tally.trials.values()]
  return {
    job,
    folder,
    partial: totalJob(job, trials).partial,
    tasks,
    trials,
    audits,
    loadAnnotations: async () => annotations.flat(),
    async loadExecution(trial) {
      const execution_id = selectedExecutionId(trial)
      if (execution_id === null) return null
      const key = { trial_id: trial.id, execution_id }
      const contents = reader.readContents(key)
      const { result, receipt } = readFinish(folder, key)
      return { result, receipt, reviews: reviewsOf(trial.id), ...contents }
    },
    loadReviews: async (trialId) => reviewsOf(trialId),
  }
}
