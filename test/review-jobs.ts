import type { VerifierDefinition } from '@/lib/domain/job/plan'
import { recordAll } from '@/lib/domain/recorder'
import { unscoredResult } from '@/lib/domain/scoring/verifier-result'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import type { Store } from '@/lib/store/store'
import { CHECK, type ComposedTrial, composeJob, PERSON } from './compose/job'

/** Each test has a project, and so a queue, of its own. */
export async function recordWaitingJob(
  suiteStore: Store,
  projectId: string,
  trials: ComposedTrial[],
  { name = projectId, people = [PERSON] as VerifierDefinition[], running = false } = {},
) {
  const store = { ...suiteStore, projectId }
  const composed = composeJob(name, trials, running ? null : 'completed')
  composed.job.verifiers = [CHECK, ...people]
  for (const step of composed.steps) {
    if (step.type !== 'finish_execution' || step.result.status !== 'awaiting_review') continue
    step.result.verifier_results.splice(
      1,
      1,
      ...people.map((person) => unscoredResult(person, 'awaiting_review')),
    )
  }
  await recordAll(createStoreRecorder(store, composed.id), composed.steps)
  return {
    store,
    jobId: composed.id,
    steps: composed.steps,
    ids: composed.trials.map(({ id }) => id) as [string, ...string[]],
  }
}

export const waiting = (...tasks: string[]) => tasks.map((task) => ({ task, reviewed: true }))

export function grade(trial_id: string, changes = {}) {
  return {
    trial_id,
    verifier_name: 'person',
    reviewer: 'first',
    scores: { quality: 3 },
    feedback: 'Fair.',
    ...changes,
  }
}
