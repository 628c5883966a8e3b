import { join } from 'node:path'
import { TrialbookError } from '@/lib/domain/errors'
import { parseJobEdit } from '@/lib/domain/job/edit'
import {
  type EvalChoices,
  type JobControls,
  type NewJobRequest,
  parseNewJob,
  parseRetry,
  refuseSize,
  type RetryRequest,
} from '@/lib/domain/job/launch'
import { type GitState, isRescore } from '@/lib/domain/job/plan'
import type { ReuseSummary } from '@/lib/domain/job/reuse'
import type { EvalOutline } from '@/lib/runner/child/protocol'
import { gitStateOf } from '@/lib/runner/jobs/git-state'
import {
  DEFAULT_RETRIES,
  findLackingTrials,
  pinnedOverrides,
  planRerun,
  planResume,
  planStart,
  requireAgentsEval,
  requireSameEval,
  type RerunRequest,
} from '@/lib/runner/jobs/operations'
import { narrowPlan } from '@/lib/runner/jobs/selection'
import { planRescoreJob, prepareRescore, RESCORE_SETTINGS } from '@/lib/runner/rescore/rescore-job'
import { planReuse } from '@/lib/runner/reuse/plan-reuse'
import { reusing } from '@/lib/runner/reuse/reuse-job'
import { findJob, findJobOrNull, type JobRow } from '@/lib/store/jobs/job-row'
import { listReusableJobs } from '@/lib/store/rescore/list-reusable-jobs'
import { findJobToRescore, openStoredJob } from '@/lib/store/rescore/open-stored-job'
import type { Store } from '@/lib/store/store'
import { findTrial } from '@/lib/store/trials/trial-row'
import type { Settings } from '@/lib/system/settings'
import type { Queue } from '../queue'
import { choicesOf, overridesFor, readSelection } from './choices'
import { EvalDirectory } from './eval-directory'
import { cancelJob, type QueuedEval, resumeOnQueue, startOnQueue } from './queued-dispatcher'
import { ScanLauncher } from './scan-launcher'
import { findDispatch, readStoredRecord } from './stored-record'

/** Called once the eval has loaded and before anything is stored. If it throws, nothing is. */
type OnLoaded = () => Promise<void>

/** Runs Jobs for the pages, in the store's project. Whatever makes a Job gives its id as soon as it has a page. */
export class Launcher {
  readonly scans: ScanLauncher
  private readonly directory: EvalDirectory | null

  constructor(
    { home }: Pick<Settings, 'home'>,
    private readonly queue: Queue,
    evals: string | null,
    scanModels: readonly string[] = [],
  ) {
    this.scans = new ScanLauncher(queue, scanModels)
    this.directory = evals === null ? null : new EvalDirectory(evals, home)
  }

  get hasEvals(): boolean {
    return this.directory !== null
  }

  async listEvals(): Promise<string[] | null> {
    return this.directory && this.directory.list()
  }

  async readChoices(store: Store, file: string, signal?: AbortSignal): Promise<EvalChoices> {
    const { plan } = await this.evals.outline(file, { signal })
    return { ...choicesOf(plan), reusable: await listReusableJobs(store, plan.job.benchmark.name) }
  }

  /** What `start` would carry over and play. Null for a request that reuses no Job. */
  async previewReuse(store: Store, input: NewJobRequest, signal?: AbortSignal): Promise<ReuseSummary | null> {
    const request = parseNewJob(input)
    if (request.reuse === undefined) return null
    const outline = await this.evals.outline(request.file, { signal })
    const plan = narrowPlan(outline.plan, readSelection(outline.plan, request))
    const tooLarge = refuseSize(plan.job.agents.length * plan.tasks.size * plan.job.attempts)
    if (tooLarge) throw new TrialbookError('too_large', tooLarge)
    return planReuse(await openStoredJob(store, request.reuse), plan, outline).summary
  }

  async readControls(store: Store, jobId: string): Promise<JobControls> {
    const job = await findJob(store, jobId)
    const record = await readStoredRecord(store, job.id)
    const { errors, cancelled, unfinished, onlyScore } = findLackingTrials(record)
    return {
      file: await this.findAgentsEval(store, job),
      scoredWith: await this.findEval(store, job),
      evals: await this.listEvals(),
      isOwn: record.queued !== null || record.inputs !== null,
      maxSpendUsd: record.settings.max_spend_usd,
      lacking: {
        errors: errors.length,
        cancelled: cancelled.length,
        unfinished: record.isBeingRun ? 0 : unfinished.length,
        onlyScore: onlyScore.length,
      },
    }
  }

  async start(store: Store, input: NewJobRequest): Promise<string> {
    const request = parseNewJob(input)
    const { file, maxSpendUsd: max_spend_usd = null } = request
    const { name } = parseJobEdit({ name: request.name })
    const outline = await this.evals.outline(file)
    const selection = readSelection(outline.plan, request)
    const settings = {
      overrides: overridesFor(outline.plan, selection),
      retries: DEFAULT_RETRIES,
      max_spend_usd,
    }
    const git = await this.readGitState(store, file, outline)
    const newJob = planStart(
      { ...outline, plan: narrowPlan(outline.plan, selection) },
      { name, git, settings },
    )
    if (request.reuse !== undefined)
      newJob.job = reusing(newJob.job, await openStoredJob(store, request.reuse))
    return startOnQueue(store, this.queue, newJob, this.sourceOf(file, outline))
  }

  async cancel(store: Store, jobId: string): Promise<void> {
    return cancelJob(store, this.queue, await findJob(store, jobId))
  }

  /** Gives new executions to the Trials that met an infrastructure error, and on a resume to the cancelled ones. */
  async retry(store: Store, jobId: string, input: RetryRequest, onLoaded?: OnLoaded): Promise<void> {
    const { resume, maxSpendUsd } = parseRetry(input)
    const job = await findJob(store, jobId)
    if (job.plan.scan) return this.scans.resume(store, job.id, maxSpendUsd, onLoaded)
    const file = await this.requireEval(store, job)
    const record = await readStoredRecord(store, job.id)
    // Its folder is elsewhere, and whoever has that could play the same executions.
    if (!record.queued && !record.inputs)
      throw new TrialbookError('conflict', `The Job ${job.id} was run elsewhere, so resume it there.`)
    const request = { errorsOnly: !resume, maxSpend: maxSpendUsd ?? ('none' as const) }
    const settings = planResume(record, request)
    if (!settings) throw new TrialbookError('conflict', 'No Trial needs its Agent to run again.')
    const overrides = pinnedOverrides(record)
    const outline = await this.evals.outline(file, { overrides })
    const { tasks } = requireSameEval(record, outline.plan, request)
    await onLoaded?.()
    const run = { ...this.sourceOf(file, outline), ...settings, overrides }
    await resumeOnQueue(store, this.queue, record, { ...request, run, tasks })
  }

  rerunJob(store: Store, jobId: string, onLoaded?: OnLoaded): Promise<string> {
    return this.rerun(store, jobId, { onLoaded })
  }

  async rerunTrial(store: Store, trialId: string, onLoaded?: OnLoaded): Promise<string> {
    const trial = await findTrial(store, trialId)
    return this.rerun(store, trial.job_id, { trial, onLoaded })
  }

  async rescore(store: Store, jobId: string, file: string, onLoaded?: OnLoaded): Promise<string> {
    const job = await findJobToRescore(store, jobId)
    await this.requireEval(store, job)
    const outline = await this.evals.outline(file, RESCORE_SETTINGS)
    const newJob = planRescoreJob(prepareRescore(await openStoredJob(store, job.id), outline), outline)
    await onLoaded?.()
    return startOnQueue(store, this.queue, newJob, this.sourceOf(file, outline))
  }

  close(): void {
    this.directory?.close()
  }

  private get evals(): EvalDirectory {
    if (this.directory) return this.directory
    throw new TrialbookError(
      'conflict',
      'This server runs no evals. Start it with: npx trialbook serve --evals DIR',
    )
  }

  private sourceOf(eval_file: string, { concurrency }: EvalOutline): QueuedEval {
    return { eval_file, evals_directory: this.evals.root, concurrency }
  }

  private async readGitState(
    store: Store,
    file: string,
    outline: EvalOutline,
  ): Promise<GitState | undefined> {
    return gitStateOf(await this.evals.locate(file), { outline, settings: store })
  }

  private async rerun(
    store: Store,
    jobId: string,
    { trial, onLoaded }: RerunRequest & { onLoaded?: OnLoaded },
  ): Promise<string> {
    const job = await findJob(store, jobId)
    requireAgentsEval(job.plan)
    const file = await this.requireEval(store, job)
    const record = await readStoredRecord(store, job.id)
    const outline = await this.evals.outline(file, { overrides: pinnedOverrides(record, trial) })
    const newJob = planRerun(record, outline, { trial, git: await this.readGitState(store, file, outline) })
    await onLoaded?.()
    return startOnQueue(store, this.queue, newJob, this.sourceOf(file, outline))
  }

  /** The eval that was loaded for a Job. A plan may come from anywhere, so its word is only a name to look up in the list. */
  private async findEval(store: Store, job: JobRow): Promise<string | null> {
    const { origin } = job.plan
    const { queued, inputs } = await findDispatch(store, job)
    if (queued) return queued.eval_file
    if (!this.directory || origin.kind !== 'run') return null
    const sameFile = inputs && (await this.directory.find(join(inputs.source_root, origin.eval_file)))
    return sameFile ?? this.directory.find(origin.eval_file)
  }

  /** The same, but a rescore goes by the Job that ran its Agents. */
  private async findAgentsEval(store: Store, job: JobRow): Promise<string | null> {
    const seen = new Set<string>()
    let current: JobRow | null = job
    while (current && isRescore(current.plan) && !seen.has(current.id)) {
      seen.add(current.id)
      current = await findJobOrNull(store, current.plan.link.job_id)
    }
    return current && this.findEval(store, current)
  }

  private async requireEval(store: Store, job: JobRow): Promise<string> {
    const file = await this.findAgentsEval(store, job)
    if (file !== null) return file
    throw new TrialbookError('conflict', `The eval of the Job ${job.id} is not among this server's evals.`)
  }
}
