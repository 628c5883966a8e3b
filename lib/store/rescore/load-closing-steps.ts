import { isDeepStrictEqual } from 'node:util'
import type { JobPlan } from '@/lib/domain/job/plan'
import { type ClosingStep, closingSteps } from '@/lib/domain/job/rescore'
import { loadAudits } from '../audits/load-audits'
import { loadTrialStates } from '../jobs/get-job'
import { loadTaskPlans } from '../jobs/load-tasks'
import type { Store } from '../store'
import { findOriginal } from './open-stored-job'

/** What a queued Job takes from its original once its Trials have ended. */
export async function loadClosingSteps(store: Store, job: JobPlan): Promise<ClosingStep[]> {
  const original = await findOriginal(store, job)
  if (!original) return []
  // Either Job may have been audited since this one was planned, and a clash of names must not keep it from ending.
  const own = await loadAudits(store.db, job.id)
  const audits = original.audits.filter(({ audit }) =>
    own.every((each) => each.name !== audit.name || isDeepStrictEqual(each, audit)),
  )
  const carrying = {
    job,
    tasks: await loadTaskPlans(store, job.id),
    trials: await loadTrialStates(store, job.id),
  }
  const steps: ClosingStep[] = []
  for await (const step of closingSteps({ ...original, audits }, carrying))
    steps.push(step.type === 'add_review' ? { ...step, if_awaited: true } : step)
  return steps
}
