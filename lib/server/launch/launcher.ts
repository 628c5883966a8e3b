import { isTrialbookError, TrialbookError } from '@/lib/domain/errors'
import { parseJobEdit } from '@/lib/domain/job/edit'
import { mapByName } from '@/lib/domain/values/iterables'
import {
  type EvalChoices,
  type JobControls,
  type NewJobRequest,
  parseNewJob,
  parseRetry,
  type RetryRequest,
} from '@/lib/domain/job/launch'
import { isRescore } from '@/lib/domain/job/plan'
import type { QueuedRun } from '@/lib/domain/job/queued-run'
import { splitStopReason } from '@/lib/domain/spend/spend-cap'
import type { EvalOutline } from '@/lib/runner/child/protocol'
import { describePinChanges } from '@/lib/runner/pins/compare'
import { findJob, findJobOrNull, type JobRow } from '@/lib/store/jobs/job-row'
import { loadTaskPlans } from '@/lib/store/jobs/load-tasks'
import type { Store } from '@/lib/store/store'
import { findTrial, type StoredTrial } from '@/lib/store/trials/trial-row'
import type { Settings } from '@/lib/system/settings'
import type { Queue } from '../queue/queue'
import { EvalDirectory } from './eval-directory'
import { findLackingTrials } from './lacking-trials'
import { queueNewJob } from './queue-new-job'
import { Rescores } from './rescores'
import { choicesOf, narrowPlan, overridesFor, readSelection, selectAll, type Selection } from './selection'

/** Called once the eval has loaded and before anything is stored. If it throws, nothing is. */
type OnLoaded = () => Promise<void>

function notOurs({ id }: JobRow): TrialbookError {
  return new TrialbookError(
    'conflict',
    `The Job ${id} was not started from this server's evals, so its code is not here.`,
  )
}

/** The dialog has a field for the cap, in place of the command. */
function withoutCommand(error: unknown): never {
  if (!isTrialbookError(error)) throw error
  throw new TrialbookError(error.code, splitStopReason(error.message).text.replace(/: $/, '.'))
}

/** Runs Jobs for the pages, in the store's project. Whatever makes a Job gives its id as soon as it has a page. */
export class Launcher {
  private readonly directory: EvalDirectory | null
  private readonly rescores = new Rescores()

  constructor(
    private readonly settings: Settings,
    private readonly queue: Queue,
    evals: string | null,
  ) {
    this.directory = evals === null ? null : new EvalDirectory(evals, settings.home)
  }

  get hasEvals(): boolean {
    return this.directory !== null
  }

  async listEvals(): Promise<string[] | null> {
    return this.directory && this.directory.list()
  }

  async readChoices(file: string, signal?: AbortSignal): Promise<EvalChoices> {
    return choicesOf((await this.evals.outline(file, signal)).plan)
  }

  async readControls(store: Store, jobId: string): Promise<JobControls> {
    const job = await findJob(store, jobId)
    const run = await this.findOriginalRun(store, job)
    const { errors, cancelled, onlyScore } = await findLackingTrials(store, job.id)
    return {
      file: run?.eval_file ?? null,
      scoredWith: isRescore(job.plan) ? await this.findRescoringEval(job) : (run?.eval_file ?? null),
      evals: await this.listEvals(),
      canCancel: isRescore(job.plan) ? this.rescores.findCancel(job.id) !== null : run !== null,
      maxSpendUsd: run?.max_spend_usd ?? null,
      lacking: { errors: errors.length, cancelled: cancelled.length, onlyScore: onlyScore.length },
    }
  }

  async start(store: Store, input: NewJobRequest): Promise<string> {
    const request = parseNewJob(input)
    const { file, maxSpendUsd = null } = request
    const { name } = parseJobEdit({ name: request.name })
    const outline = await this.evals.outline(file)
    const selection = readSelection(outline.plan, request)
    const path = await this.evals.locate(file)
    return queueNewJob(store, this.queue, {
      file,
      path,
      outline,
      selection,
      name,
      maxSpendUsd,
      link: null,
    })
  }

  async cancel(store: Store, jobId: string): Promise<void> {
    const { id } = await findJob(store, jobId)
    const cancelRescore = this.rescores.findCancel(id)
    return cancelRescore ? cancelRescore() : this.queue.cancel(store, id)
  }

  /** Gives new executions to the Trials that met an infrastructure error. */
  async retry(store: Store, jobId: string, input: RetryRequest, onLoaded?: OnLoaded): Promise<void> {
    const { resume, maxSpendUsd } = parseRetry(input)
    const job = await findJob(store, jobId)
    const { run, outline, selection } = await this.loadPinned(store, job)
    const { errors, cancelled } = await findLackingTrials(store, job.id)
    const again = resume ? [...errors, ...cancelled] : errors
    if (again.length === 0) throw new TrialbookError('conflict', 'No Trial needs its Agent to run again.')
    const overrides = overridesFor(outline.plan, selection)
    await onLoaded?.()
    await this.queue
      .start(store, job.id, { ...run, overrides, max_spend_usd: maxSpendUsd, again })
      .catch(withoutCommand)
  }

  async rerunJob(store: Store, jobId: string, onLoaded?: OnLoaded): Promise<string> {
    return this.rerun(store, await findJob(store, jobId), { onLoaded })
  }

  async rerunTrial(store: Store, trialId: string, onLoaded?: OnLoaded): Promise<string> {
    const trial = await findTrial(store, trialId)
    return this.rerun(store, await findJob(store, trial.job_id), { trial, onLoaded })
  }

  async rescore(store: Store, jobId: string, file: string): Promise<string> {
    const job = await findJob(store, jobId)
    if (!(await this.findOriginalRun(store, job))) throw notOurs(job)
    const { settings } = this
    return this.rescores.start({
      settings,
      projectId: store.projectId,
      jobId: job.id,
      file: await this.evals.locate(file),
    })
  }

  close(): Promise<void> {
    this.directory?.close()
    return this.rescores.close()
  }

  private get evals(): EvalDirectory {
    if (this.directory) return this.directory
    throw new TrialbookError(
      'conflict',
      'This server runs no evals. Start it with: npx trialbook serve --evals DIR',
    )
  }

  private async rerun(
    store: Store,
    job: JobRow,
    { trial, onLoaded }: { trial?: StoredTrial; onLoaded?: OnLoaded },
  ): Promise<string> {
    const part = trial && { agents: [trial.agent], tasks: [trial.task], attempts: 1 }
    const { run, ...loaded } = await this.loadPinned(store, job, part)
    await onLoaded?.()
    return queueNewJob(store, this.queue, {
      ...loaded,
      file: run.eval_file,
      path: await this.evals.locate(run.eval_file),
      name: job.name,
      link: { kind: 'rerun', job_id: job.id, trial_id: trial?.id ?? null },
      maxSpendUsd: run.max_spend_usd,
    })
  }

  /** The file is named by the queue's own record, never by a plan, which may have come from anywhere. */
  private async loadPinned(
    store: Store,
    job: JobRow,
    part?: Selection,
  ): Promise<{ run: QueuedRun; outline: EvalOutline; selection: Selection }> {
    const run = await this.queue.find(store, job.id)
    if (!run) throw notOurs(job)
    const pinned = { job: job.plan, tasks: mapByName(await loadTaskPlans(store, job.id)) }
    const selection = part ?? selectAll(pinned)
    const outline = await this.evals.outline(run.eval_file)
    const changes = describePinChanges(narrowPlan(pinned, selection), outline.plan)
    if (!changes) return { run, outline, selection }
    const problem = `Nothing was run, since ${run.eval_file} no longer gives the Job's pins: ${changes}.`
    throw new TrialbookError('conflict', `${problem} Restore that, or start a new Job.`)
  }

  private async findRescoringEval({ plan: { origin } }: JobRow): Promise<string | null> {
    return this.directory && origin.kind === 'run' ? this.directory.findPinned(origin.eval_file) : null
  }

  /** A rescore is never queued, so it goes by the Job that ran its Agents. */
  private async findOriginalRun(store: Store, job: JobRow): Promise<QueuedRun | null> {
    const seen = new Set<string>()
    let current: JobRow | null = job
    while (current && isRescore(current.plan) && !seen.has(current.id)) {
      seen.add(current.id)
      current = await findJobOrNull(store, current.plan.link.job_id)
    }
    return current && this.queue.find(store, current.id)
  }
}
