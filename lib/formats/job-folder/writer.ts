import { dirname, join } from 'node:path'
import type { Annotation } from '@/lib/domain/annotations/annotation'
import { TrialbookError } from '@/lib/domain/errors'
import { describeEnding } from '@/lib/domain/job/ending-cause'
import { completedEvent, finishEvents, resumedEvent, statusEvent } from '@/lib/domain/job/event'
import { applyRunStep } from '@/lib/domain/job/job-state'
import type { JobPlan } from '@/lib/domain/job/plan'
import type {
  ExecutionKey,
  FinishExecutionStep,
  FinishJobStep,
  HeartbeatStep,
  Recorder,
  SetStatusStep,
  Step,
} from '@/lib/domain/recorder'
import type { AuditBatch } from '@/lib/domain/reviews/audit'
import type { Review } from '@/lib/domain/reviews/review'
import { isExecutionOpen } from '@/lib/domain/trial/status'
import { deriveId, digestOfBytes } from '@/lib/values/hash'
import { ignoreWarning, orWarn } from '../import/import-format'
import { writeAnnotationFile } from './annotation-files'
import { findJobPlan, readFinish, toDocument } from './documents'
import { ExecutionFolder, type FolderOptions } from './execution-folder'
import { filesOnDisk, type FolderFiles } from './folder-files'
import { Journal } from './journal'
import { keepWritten } from './just-written'
import {
  auditFile,
  CONFIG_FILE,
  executionDirectory,
  HEARTBEAT_FILE,
  JOB_FORMAT,
  RESULT_FILE,
  reviewFile,
  selectedFile,
} from './layout'

class FolderWriter {
  private readonly files: FolderFiles
  private readonly journal: Journal
  /** By Trial. Not a Map, whose old tables would keep each finished episode until a full garbage collection. */
  private readonly openFolders: Record<string, ExecutionFolder> = Object.create(null)
  private readonly mediaFiles = new Map<string, string>()

  constructor(
    private readonly directory: string,
    private job: JobPlan,
    private readonly options: FolderOptions,
  ) {
    this.files = options.files ?? filesOnDisk
    this.journal = new Journal(directory, job, this.files)
  }

  begin(): this {
    this.files.makeFolder(this.directory)
    this.files.replaceDocument(join(this.directory, CONFIG_FILE), { format: JOB_FORMAT, job: this.job })
    this.journal.begin()
    return this
  }

  /** An execution that has its receipt lacks only its event. */
  takeUp(): this {
    const { directory, journal } = this
    journal.takeUp()
    journal.begin()
    for (const key of journal.progress.openExecutions()) {
      const finish = orWarn(ignoreWarning, '', () => readFinish(directory, key))
      if (finish) this.logFinish(finish)
    }
    return this
  }

  async write(step: Step): Promise<void> {
    switch (step.type) {
      case 'plan_job':
        if (step.job.id === this.job.id) return this.pinServices(step.job)
        throw new TrialbookError('conflict', `${this.directory} holds another Job, ${this.job.id}.`)
      case 'plan_trials':
        return this.journal.plan(step)
      case 'heartbeat':
        return this.heartbeat(step)
      case 'set_status':
        return this.setStatus(step)
      case 'append_records':
        return this.folderOf(step)?.appendRecords(step.records)
      case 'add_artifact':
        return this.folderOf(step)?.addArtifact(step)
      case 'finish_execution':
        return this.finishExecution(step)
      case 'plan_audit':
        return this.planAudit(step)
      case 'add_review':
        return this.addReview(step.review)
      case 'annotate':
        return this.annotate(step.annotations)
      case 'finish_job':
        return this.finishJob(step)
    }
  }

  saveManifests(): void {
    for (const folder of Object.values(this.openFolders)) folder.saveManifest()
  }

  /** The one change that a plan takes: the version of a service, once it has answered. */
  private pinServices({ agents: planned }: JobPlan): void {
    const agents = this.job.agents.map((agent) => {
      const pinned = planned.find(({ name }) => name === agent.name)
      return agent.service_version === undefined && pinned?.service_version !== undefined ? pinned : agent
    })
    if (agents.every((agent, index) => agent === this.job.agents[index])) return
    this.job = { ...this.job, agents }
    this.files.replaceDocument(join(this.directory, CONFIG_FILE), { format: JOB_FORMAT, job: this.job })
  }

  /** Null for an execution that has finished, whose steps were all recorded before. */
  private folderOf(key: ExecutionKey): ExecutionFolder | null {
    const { trial_id, execution_id } = key
    const position = this.journal.progress.positionOf(trial_id)
    if (execution_id >= position.executions) {
      throw new TrialbookError('conflict', `Execution ${execution_id} of Trial ${trial_id} has not started.`)
    }
    if (!isExecutionOpen(position, execution_id)) return null
    const directory = executionDirectory(this.directory, key)
    this.openFolders[trial_id] ??= new ExecutionFolder(directory, this.job, this.options, this.mediaFiles)
    return this.openFolders[trial_id]
  }

  private heartbeat(step: HeartbeatStep): void {
    const { run, at, runner } = step
    const { progress } = this.journal
    if (!applyRunStep(progress.latest, step)) return
    if (run > progress.latest.run) {
      this.files.remove(join(this.directory, RESULT_FILE))
      this.journal.log(resumedEvent(at, run))
    }
    progress.applyRunStep(step)
    this.files.replaceDocument(join(this.directory, HEARTBEAT_FILE), { run, at, runner })
  }

  private setStatus(step: SetStatusStep): void {
    if (!this.journal.progress.isNew(step.trial_id, step)) return
    if (step.status === 'queued' && step.execution_id > 0) {
      this.files.remove(selectedFile(this.directory, step.trial_id))
    }
    this.journal.log(statusEvent(step))
    this.journal.progress.move(step.trial_id, step)
  }

  private async finishExecution(step: FinishExecutionStep): Promise<void> {
    const { trial_id, execution_id, result } = step
    if (!this.journal.progress.isNew(trial_id, { status: result.status, execution_id })) return
    const written = await this.folderOf(step)?.finish(step)
    delete this.openFolders[trial_id]
    if (written) keepWritten(this.directory, written)
    this.logFinish(written?.finish ?? step)
  }

  private logFinish(step: FinishExecutionStep): void {
    const { trial_id, execution_id, result, receipt, retrying } = step
    if (!retrying) {
      const selected = selectedFile(this.directory, trial_id)
      void this.files.write(
        selected,
        toDocument({ execution_id, receipt_hash: digestOfBytes(toDocument(receipt)) }),
      )
    }
    this.journal.progress.move(trial_id, { status: result.status, execution_id }, retrying)
    this.journal.log(...finishEvents(step))
  }

  private planAudit({ audit, trial_ids, at, entries }: AuditBatch): void {
    const batch = { audit, trial_ids, at, ...(entries && { entries }) }
    const id = deriveId('aud', batch)
    if (this.journal.auditBatchIds.has(id)) return
    for (const trialId of trial_ids) this.journal.progress.positionOf(trialId)
    const file = auditFile(this.directory, id)
    this.files.makeFolder(dirname(file))
    this.files.replaceDocument(file, batch)
    this.journal.logAudit(id, batch)
  }

  private addReview(review: Review): void {
    if (this.journal.reviewIds.has(review.id)) return
    this.journal.progress.positionOf(review.trial_id)
    const file = reviewFile(this.directory, review.trial_id, review.id)
    this.files.makeFolder(dirname(file))
    this.files.replaceDocument(file, review)
    this.journal.logReview(review)
  }

  private annotate(annotations: readonly Annotation[]): void {
    for (const annotation of annotations) {
      this.journal.progress.positionOf(annotation.trial_id)
      writeAnnotationFile(this.files, this.directory, annotation)
    }
  }

  private finishJob(step: FinishJobStep): void {
    const { run, at, ending, cause } = step
    const { progress } = this.journal
    if (!applyRunStep(progress.latest, step)) return
    this.saveManifests()
    const reason = describeEnding(cause, step.reason)
    this.files.replaceDocument(join(this.directory, RESULT_FILE), {
      job_id: this.job.id,
      run,
      at,
      ending,
      reason,
      cause,
    })
    this.journal.log(completedEvent(step))
    progress.applyRunStep(step)
    this.files.remove(join(this.directory, HEARTBEAT_FILE))
  }
}

/** Writes one Job into `directory`. A folder that holds the Job already is first mended, and then added to. */
export function createFolderRecorder(directory: string, options: FolderOptions = {}): Recorder {
  const existing = options.files ? null : findJobPlan(directory)
  let writer = existing && new FolderWriter(directory, existing, options).takeUp()
  let pending: Promise<unknown> = Promise.resolve()

  function write(step: Step): Promise<void> | void {
    if (writer) return writer.write(step)
    if (step.type !== 'plan_job') throw new TrialbookError('conflict', 'A Job must be planned first.')
    writer = new FolderWriter(directory, step.job, options).begin()
  }

  // Trials that run side by side share the Recorder, and copying a file takes more than one tick.
  function inTurn(work: () => Promise<void> | void): Promise<void> {
    const done = pending.then(work)
    pending = done.catch(() => undefined)
    return done
  }

  return { record: (step) => inTurn(() => write(step)), flush: () => inTurn(() => writer?.saveManifests()) }
}

/** Ends a finished execution anew, with what is left of its files. Its events stay as they are. */
export async function rewriteExecution(
  directory: string,
  job: JobPlan,
  step: FinishExecutionStep,
): Promise<void> {
  await new ExecutionFolder(executionDirectory(directory, step), job, {}).finish(step)
}
