import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { TrialbookError } from '@/lib/domain/errors'
import { isRescore, type JobPlan, requireScan, type TaskPlan } from '@/lib/domain/job/plan'
import { ChildPlayer } from '@/lib/runner/child/child-player'
import { describePinChanges, findUnpinnedChanges, listChanges } from '@/lib/runner/pins/compare'
import { withImagesOf } from '@/lib/runner/pins/images'
import { FILE_INPUT } from '@/lib/runner/pins/unlisted-files'
import { type EvalPlan, indexByName } from '@/lib/runner/plan'
import type { Player } from '@/lib/runner/player'
import type { CarriedGrades } from '@/lib/runner/rescore/carried-grades'
import { createRescoreCarrier, prepareRescore } from '@/lib/runner/rescore/rescore-job'
import { planReuse } from '@/lib/runner/reuse/plan-reuse'
import { createReuseCarrier } from '@/lib/runner/reuse/reuse-job'
import { connectScanModel, ScanPlayer } from '@/lib/runner/scan/scan-player'
import { requireMarkedBlobs } from '@/lib/store/blob-mark'
import { findJob } from '@/lib/store/jobs/job-row'
import { loadTaskPlans } from '@/lib/store/jobs/load-tasks'
import { findQueuedRun } from '@/lib/store/queue/find-queued-run'
import { findOriginal, openStoredJob } from '@/lib/store/rescore/open-stored-job'
import { openScanSource } from '@/lib/store/scans/scan-source'
import type { Store } from '@/lib/store/store'
import { mapByName } from '@/lib/values/iterables'

export interface JobEval {
  /** A scan runs no user's code, and has none. */
  child?: ChildPlayer
  /** The child itself, a Player that carries Trials over and calls on it, or a scan's own. */
  player: Player
  /** Only where Trials are carried over. */
  grades?: CarriedGrades
  modelFreeAgents: string[]
  findTask(name: string): TaskPlan
}

/** With the address and the key that the worker's own environment has for the scan's model. */
async function openScan(store: Store, job: JobPlan, cancel: AbortSignal): Promise<JobEval> {
  const terms = requireScan(job)
  const model = await connectScanModel(terms.model)
  const tasks = mapByName(await loadTaskPlans(store, job.id))
  const player = new ScanPlayer({ terms, tasks }, model, await openScanSource(store, job), cancel)
  return { player, modelFreeAgents: [], findTask: indexByName(tasks) }
}

/** Workers differ from the server in their variables and in what lies around the eval, so only an edit counts. */
function requireUneditedFiles(job: JobPlan, loaded: EvalPlan): void {
  const findAgent = indexByName(loaded.job.agents)
  for (const agent of job.agents) {
    const now = findAgent(agent.name)
    const edited = findUnpinnedChanges(agent, now).filter(
      (name) => name.startsWith(FILE_INPUT) && agent.unpinned?.[name] && now.unpinned?.[name],
    )
    if (edited.length === 0) continue
    throw new TrialbookError(
      'conflict',
      `The Agent "${agent.name}" depends on what is not as it was when the Job started: ${listChanges(edited)}. ` +
        `If it makes no difference to the Agent, cancel the Job and run: npx trialbook job resume ${job.id} --same-agents`,
    )
  }
}

/** Loads a Job's eval from the worker's own directory. A `TrialbookError` says why this worker cannot play it. */
export async function openJobEval(
  store: Store,
  jobId: string,
  { evals, cancel }: { evals?: string; cancel: AbortSignal },
): Promise<JobEval> {
  const { plan: job } = await findJob(store, jobId)
  const request = await findQueuedRun(store, jobId)
  if (!request) throw new Error(`The Job ${jobId} was never queued.`)
  await requireMarkedBlobs(store.blobs)
  if (job.scan) return openScan(store, job, cancel)
  if (evals === undefined) throw new TrialbookError('not_found', 'It has no --evals, so it takes only scans.')
  const { eval_file, overrides } = request
  const file = join(evals, eval_file)
  if (eval_file.split(/[/\\]/).includes('..') || !existsSync(file))
    throw new TrialbookError('not_found', `Its evals directory has no ${eval_file}.`)
  const tasks = mapByName(await loadTaskPlans(store, jobId))
  function requireSamePins(pinned: EvalPlan['job'], loaded: EvalPlan): void {
    const changes = describePinChanges({ job: pinned, tasks }, withImagesOf(tasks.values(), loaded))
    if (changes) throw new TrialbookError('conflict', `In its ${eval_file}, ${changes}.`)
  }

  const child = new ChildPlayer({ file, overrides }, cancel)
  try {
    const outline = await child.open()
    const opened = { child, modelFreeAgents: outline.modelFreeAgents, findTask: indexByName(tasks) }
    if (!isRescore(job)) {
      requireSamePins(job, outline.plan)
      if (!request.same_agents) requireUneditedFiles(job, outline.plan)
      const reused = await findOriginal(store, job)
      if (!reused) return { ...opened, player: child }
      return { ...opened, ...createReuseCarrier(planReuse(reused, { job, tasks }, outline), job, child) }
    }
    const rescore = prepareRescore(await openStoredJob(store, job.link.job_id), outline)
    // A rescore loads no Agent, so only its Tasks and Verifiers can differ.
    const scored = { job: { ...job, verifiers: rescore.verifiers }, tasks: mapByName(rescore.tasks) }
    requireSamePins({ ...job, agents: [] }, scored)
    return { ...opened, ...createRescoreCarrier(rescore, job, child) }
  } catch (error) {
    await child.close()
    throw error
  }
}
