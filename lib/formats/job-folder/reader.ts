import { statSync } from 'node:fs'
import { join } from 'node:path'
import { type EpisodeRecord, episodeRecordSchema } from '@/lib/domain/trial/episode'
import { finishStepOf, resumeStepOf, supersedingOf } from '@/lib/domain/job/event'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { ExecutionKey, HeartbeatStep, Step } from '@/lib/domain/recorder'
import { auditBatchSchema } from '@/lib/domain/reviews/audit'
import { reviewSchema } from '@/lib/domain/reviews/review'
import { readJsonLines, sizeOf } from '../files/json-lines'
import { invalidAt } from '../files/parse'
import { listAnnotationFiles, readAnnotationFile } from './annotation-files'
import { isFolderFinished } from './control'
import { findDocument, findJobPlan, findWholeDocument, readDocument, readFinish } from './documents'
import { readPlanBatch } from './journal'
import { takeWritten } from './just-written'
import {
  artifactStepOf,
  auditFile,
  EPISODE_FILE,
  EVENTS_FILE,
  executionDirectory,
  type FolderEvent,
  folderEventSchema,
  HEARTBEAT_FILE,
  heartbeatSchema,
  MANIFEST_FILE,
  manifestSchema,
  reviewFile,
} from './layout'

const RECORDS_PER_STEP = 500
const BYTES_PER_STEP = 4_000_000

interface OpenExecution {
  key: ExecutionKey
  /** How many bytes of its episode have been yielded. */
  read: number
}

function keyOf({ trial_id, execution_id }: ExecutionKey): ExecutionKey {
  return { trial_id, execution_id }
}

function assertSize(file: string, least: number, written: number): void {
  const found = statSync(file, { throwIfNoEntry: false })
  if (!found) throw invalidAt(file, 'the file is missing.')
  if (found.size < least) throw invalidAt(file, `the file has ${found.size} of its ${written} bytes.`)
}

/** Follows a Job folder, which another process may still be writing. */
export class JobFolderReader {
  /** By Trial. */
  protected readonly open = new Map<string, OpenExecution>()
  /** The Agents whose service's version was in a plan that this reader has yielded. */
  private readonly versioned = new Set<string>()
  private hasStarted = false
  private lastHeartbeat = ''
  private eventBytes = 0
  protected run = 0

  constructor(
    protected readonly directory: string,
    /** How many bytes of the events have been yielded as steps. */
    public cursor = 0,
  ) {}

  /** From 0 to 1, of the events that there were when reading last began. */
  get shareRead(): number {
    return this.eventBytes === 0 ? 0 : this.cursor / this.eventBytes
  }

  async *newSteps(): AsyncGenerator<Step> {
    const file = join(this.directory, EVENTS_FILE)
    if (!this.hasStarted) {
      const size = sizeOf(file)
      if (size === 0 || (size === this.cursor && isFolderFinished(this.directory))) return
      // The plan comes first, since it says whether this version can read the rest.
      const job = findJobPlan(this.directory)
      if (job === null) throw invalidAt(this.directory, 'this Job folder has lost its config.json.')
      if (this.cursor === 0) yield this.planStep(job)
      for (const { value } of readJsonLines(file, folderEventSchema, { end: this.cursor })) this.track(value)
      this.hasStarted = true
    }
    // Read before the events, so that it never speaks of a resume that they have yet to reach.
    const heartbeat = findWholeDocument(join(this.directory, HEARTBEAT_FILE), heartbeatSchema)
    const end = (this.eventBytes = sizeOf(file))
    // A long backlog is stored in several batches, and the Job must not look interrupted between them.
    if (end > this.cursor && isFolderFinished(this.directory)) {
      yield { type: 'heartbeat', run: this.run, at: new Date().toISOString(), runner: null }
    } else if (heartbeat?.run === this.run) yield* this.ifNew(heartbeat)
    for (const line of readJsonLines(file, folderEventSchema, { start: this.cursor, end })) {
      // A rescore writes the labels and notes of its original just before it ends.
      if (line.value.type === 'completed')
        for (const each of listAnnotationFiles(this.directory)) yield readAnnotationFile(each)
      yield* this.stepsOf(line.value)
      this.track(line.value)
      this.cursor = line.end
    }
    for (const execution of this.open.values()) yield* this.newRecords(execution)
    if (heartbeat) yield* this.ifNew(heartbeat)
  }

  /** Whether a last line with no newline is to be read, since nobody is still writing it. */
  protected isAtRest(): boolean {
    return false
  }

  private *ifNew(heartbeat: Omit<HeartbeatStep, 'type'>): Generator<Step> {
    if (JSON.stringify(heartbeat) === this.lastHeartbeat) return
    yield { type: 'heartbeat', ...heartbeat }
    this.lastHeartbeat = JSON.stringify(heartbeat)
  }

  protected track(event: FolderEvent): void {
    switch (event.type) {
      case 'resumed':
        this.run = event.data.run
        return
      case 'provisioning':
        this.open.set(event.trial_id, { key: keyOf(event), read: 0 })
        return
      case 'succeeded':
      case 'awaiting_review':
      case 'failed':
      case 'cancelled':
        this.open.delete(event.trial_id)
    }
  }

  protected *stepsOf(event: FolderEvent): Generator<Step> {
    switch (event.type) {
      case 'planned': {
        const { tasks, trials } = event.data
        if (tasks && trials) yield readPlanBatch(this.directory, { tasks, trials })
        return
      }
      case 'resumed':
        return yield resumeStepOf(event)
      case 'completed': {
        for (const execution of this.open.values()) yield* this.contentsOf(execution)
        return yield finishStepOf(event)
      }
      case 'audited': {
        const file = auditFile(this.directory, event.data.batch_id)
        return yield { type: 'plan_audit', ...readDocument(file, auditBatchSchema) }
      }
      case 'reviewed': {
        const file = reviewFile(this.directory, event.trial_id, event.data.review_id)
        return yield { type: 'add_review', review: readDocument(file, reviewSchema) }
      }
      case 'queued':
      case 'provisioning':
      case 'running':
      case 'scoring':
        return yield {
          type: 'set_status',
          ...keyOf(event),
          status: event.type,
          at: event.timestamp,
          ...supersedingOf(event),
        }
      case 'retrying':
        return
      default: {
        const execution = this.open.get(event.trial_id) ?? { key: keyOf(event), read: 0 }
        const written = takeWritten(this.directory, event)
        yield* written && execution.read === 0 ? written.contents : this.contentsOf(execution)
        const finish = written?.finish ?? readFinish(this.directory, keyOf(event))
        const { agent_name, service_version } = finish.receipt
        // A service's first answer completes its Agent's pin, which is written to the plan before the receipt.
        const job =
          service_version !== undefined && !this.versioned.has(agent_name) && findJobPlan(this.directory)
        if (job) yield this.planStep(job)
        yield finish
      }
    }
  }

  private planStep(job: JobPlan): Step {
    for (const { name, service_version } of job.agents)
      if (service_version !== undefined) this.versioned.add(name)
    return { type: 'plan_job', job }
  }

  protected *contentsOf(execution: OpenExecution): Generator<Step> {
    yield* this.newRecords(execution)
    const folder = executionDirectory(this.directory, execution.key)
    const manifest = findDocument(join(folder, MANIFEST_FILE), manifestSchema)
    for (const entry of manifest?.artifacts ?? []) {
      const { file, size } = entry
      // Saving a file again may shorten it, as with other line endings.
      if (file !== null) assertSize(join(folder, file), this.isAtRest() ? 1 : size, size)
      yield artifactStepOf(folder, execution.key, entry)
    }
  }

  private *newRecords(execution: OpenExecution): Generator<Step> {
    const file = join(executionDirectory(this.directory, execution.key), EPISODE_FILE)
    let records: EpisodeRecord[] = []
    let { read } = execution
    let stepStart = read
    for (const { value, end } of readJsonLines(file, episodeRecordSchema, {
      start: read,
      isAtRest: this.isAtRest(),
    })) {
      read = end
      if (records.push(value) < RECORDS_PER_STEP && end - stepStart < BYTES_PER_STEP) continue
      yield { type: 'append_records', ...execution.key, records }
      records = []
      stepStart = end
    }
    if (records.length > 0) yield { type: 'append_records', ...execution.key, records }
    execution.read = read
  }
}
