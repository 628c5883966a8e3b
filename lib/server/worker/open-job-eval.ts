import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { TrialbookError } from '@/lib/domain/errors'
import { mapByName } from '@/lib/domain/values/iterables'
import type { TaskPlan } from '@/lib/domain/job/plan'
import { ChildPlayer } from '@/lib/runner/child/child-player'
import { describePinChanges } from '@/lib/runner/pins/compare'
import { indexByName } from '@/lib/runner/plan'
import { requireMarkedBlobs } from '@/lib/store/blob-mark'
import { findJob } from '@/lib/store/jobs/job-row'
import { loadTaskPlans } from '@/lib/store/jobs/load-tasks'
import { findQueuedRun } from '@/lib/store/queue/find-queued-run'
import type { Store } from '@/lib/store/store'

export interface JobEval {
  player: ChildPlayer
  modelFreeAgents: string[]
  findTask(name: string): TaskPlan
}

/** Loads a Job's eval from the worker's own directory. A `TrialbookError` says why this worker cannot play it. */
export async function openJobEval(
  store: Store,
  jobId: string,
  { evals, cancel }: { evals: string; cancel: AbortSignal },
): Promise<JobEval> {
  const { plan: job } = await findJob(store, jobId)
  const request = await findQueuedRun(store, jobId)
  if (!request) throw new Error(`The Job ${jobId} was never queued.`)
  const { eval_file, overrides } = request
  const file = join(evals, eval_file)
  if (eval_file.split(/[/\\]/).includes('..') || !existsSync(file))
    throw new TrialbookError('not_found', `Its evals directory has no ${eval_file}.`)
  await requireMarkedBlobs(store.blobs)
  const recorded = { job, tasks: mapByName(await loadTaskPlans(store, jobId)) }

  const player = new ChildPlayer({ file, overrides }, cancel)
  try {
    const { plan, modelFreeAgents } = await player.open()
    const changes = describePinChanges(recorded, plan)
    if (changes) throw new TrialbookError('conflict', `In its ${eval_file}, ${changes}.`)
    return { player, modelFreeAgents, findTask: indexByName(recorded.tasks) }
  } catch (error) {
    await player.close()
    throw error
  }
}
