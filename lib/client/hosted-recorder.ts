import { openAsBlob, readFileSync, statSync } from 'node:fs'
import type { Annotation } from '@/lib/domain/annotations/annotation'
import { TrialbookError } from '@/lib/domain/errors'
import { describeEnding } from '@/lib/domain/job/ending-cause'
import type { JobPlan, TrialPlan } from '@/lib/domain/job/plan'
import type { AddArtifactStep, ExecutionStep, PlanTrialsStep, Recorder, Step } from '@/lib/domain/recorder'
import { type ArtifactContent, isFile } from '@/lib/domain/trial/artifact'
import { saveLink } from '@/lib/formats/hosted-links'
import { pinsOf } from '@/lib/hosted/pins'
import {
  executionIdOf,
  type ExecutionPins,
  localExecutionKey,
  localJobKey,
  matchKeyOf,
  MAX_ARTIFACT_BYTES,
  type PlannedTrials,
  type SentStep,
} from '@/lib/hosted/publishing'
import { asStoredText } from '@/lib/values/scalars'
import { BATCH_BYTES, BATCH_ITEMS, inBatches, weightOf } from './batches'
import type { CallOptions, Connection } from './connection'
import { GradeSender } from './grade-sender'

const INLINE_ARTIFACT_BYTES = 1_000_000
const UPLOAD_TIMEOUT_MS = 30 * 60_000

type HostedTrial = PlannedTrials['trials'][number]

interface Destination {
  connection: Connection
  /** Where the link to the hosted Job is kept. */
  home: string
  /** A hosted Job that is planned already. Without it, the local Job's own is planned or found. */
  to?: string
  calls?: CallOptions
}

function sizeOf(content: ArtifactContent): number {
  return isFile(content) ? statSync(content.file).size : Buffer.byteLength(content)
}

function toBase64(content: ArtifactContent): string {
  return (isFile(content) ? readFileSync(content.file) : Buffer.from(content)).toString('base64')
}

/** A file is read as it is sent, and again for a retry. */
async function toBlob(content: ArtifactContent, type: string): Promise<Blob> {
  return isFile(content) ? openAsBlob(content.file, { type }) : new Blob([Buffer.from(content)], { type })
}

/** Sends one Job's steps to a hosted project. After a failure, start a new one from the Job's first step. */
export class HostedRecorder implements Recorder {
  /** Null until the hosted Job is known. */
  jobId: string | null = null
  /** Those that ended and that the hosted Job did not have. */
  executionsAdded = 0
  readonly grades = new GradeSender()
  private job!: JobPlan
  private readonly pins = new Map<string, ExecutionPins>()
  /** By local id. */
  private readonly trials = new Map<string, TrialPlan & { hosted: HostedTrial }>()
  private matches: Map<string, HostedTrial> | null = null
  private batch: SentStep[] = []
  private bytes = 0
  private isLinked = false

  constructor(private readonly destination: Destination) {}

  get trialCount(): number {
    return this.trials.size
  }

  async record(step: Step): Promise<void> {
    switch (step.type) {
      case 'plan_job':
        return this.planJob(step.job)
      case 'plan_trials':
        return this.planTrials(step)
      case 'heartbeat':
        return this.add({ type: step.type, run: step.run, at: step.at })
      case 'finish_job':
        // A server that is older than this client drops the cause, and keeps only the words.
        return this.add({ ...step, reason: describeEnding(step.cause, step.reason) })
      case 'plan_audit':
        return this.grades.addAudit(
          step,
          step.trial_ids.map((id) => this.trialOf(id)),
        )
      case 'add_review':
        return this.grades.addReview(step.review, this.trialOf(step.review.trial_id))
      case 'annotate':
        return this.annotate(step.annotations)
      default:
        return this.recordExecution(step)
    }
  }

  async flush(): Promise<void> {
    await this.sendSteps()
    await this.grades.send((grades) => this.post('grades', grades))
  }

  private post<Reply>(part: string, body: unknown): Promise<Reply> {
    return this.destination.connection.post(`/jobs/${this.jobId}/${part}`, body, this.destination.calls)
  }

  private async sendSteps(): Promise<void> {
    const steps = this.batch
    this.batch = []
    this.bytes = 0
    if (steps.length === 0) return
    await this.post('steps', { steps })
    if (!this.isLinked && steps.some(({ type }) => type === 'start_execution')) await this.link(this.jobId!)
  }

  private async add(step: SentStep): Promise<void> {
    const bytes = weightOf(step)
    if (this.bytes + bytes > BATCH_BYTES || this.batch.length === BATCH_ITEMS) await this.sendSteps()
    this.batch.push(step)
    this.bytes += bytes
  }

  /** The plan is sent again once an Agent's service has reported its version. */
  private async planJob(job: JobPlan): Promise<void> {
    const { connection, to, calls } = this.destination
    const isFirst = this.jobId === null
    this.job = job
    if (to === undefined) {
      const body = { idempotency_key: localJobKey(job.id), job }
      this.jobId = (await connection.post<{ id: string }>('/jobs', body, calls)).id
    } else if (isFirst) {
      const path = `/jobs/${encodeURIComponent(to)}/trials`
      const hosted = await connection.get<(HostedTrial & TrialPlan & { job_id: string })[]>(path, calls)
      if (!hosted[0]) throw new TrialbookError('conflict', `The hosted Job ${to} has no Trials planned.`)
      this.matches = new Map(hosted.map((trial) => [matchKeyOf(trial), trial]))
      this.jobId = hosted[0].job_id
    }
  }

  /** Only once the server has taken some steps: a hosted Job that refuses them holds none of this Job's grades. */
  private async link(job_id: string): Promise<void> {
    const { connection, home, calls } = this.destination
    const { id: project } = await connection.project(calls)
    saveLink(home, this.job.id, { server: connection.server, project, job_id })
    this.isLinked = true
  }

  private async planTrials({ tasks, trials }: PlanTrialsStep): Promise<void> {
    for (const task of tasks) this.pins.set(asStoredText(task.name), pinsOf(this.job, task))
    if (this.matches) {
      for (const trial of trials) {
        const hosted = this.matches.get(matchKeyOf(trial))
        if (!hosted) {
          throw new TrialbookError(
            'conflict',
            `The hosted Job ${this.jobId} has no Trial for attempt ${trial.attempt} of "${trial.agent}" at "${trial.task}".`,
          )
        }
        this.trials.set(trial.id, { ...trial, hosted })
      }
      return
    }
    for (const batch of inBatches(tasks)) await this.post('trials', { tasks: batch, trials: [] })
    for (const batch of inBatches(trials)) {
      const planned = await this.post<PlannedTrials>('trials', { tasks: [], trials: batch })
      batch.forEach((trial, index) => this.trials.set(trial.id, { ...trial, hosted: planned.trials[index]! }))
    }
  }

  private trialOf(id: string): TrialPlan & { hosted: HostedTrial } {
    const trial = this.trials.get(id)
    if (!trial) throw new TrialbookError('invalid_input', `Job ${this.job.id} did not plan the Trial ${id}.`)
    return trial
  }

  private async annotate(local: readonly Annotation[]): Promise<void> {
    const hosted = local.map((each) => ({ ...each, trial_id: this.trialOf(each.trial_id).hosted.id }))
    for (const annotations of inBatches(hosted)) await this.add({ type: 'annotate', annotations })
  }

  private async recordExecution(step: ExecutionStep): Promise<void> {
    const { hosted, task } = this.trialOf(step.trial_id)
    const key = { trial_id: hosted.id, execution_id: step.execution_id }
    if (step.type === 'set_status' && step.status === 'provisioning') {
      // Sent even if the server has the Trial, so that it links the Trial to this Job and checks its pins.
      const idempotency_key = localExecutionKey(this.job.id, step.trial_id, step.execution_id)
      return this.add({
        type: 'start_execution',
        ...key,
        idempotency_key,
        pins: this.pins.get(asStoredText(task))!,
        at: step.at,
      })
    }
    if (step.execution_id < hosted.finished_executions) return
    switch (step.type) {
      case 'set_status':
        return this.add({ ...step, ...key } as SentStep)
      case 'append_records':
        for (const records of inBatches(step.records)) await this.add({ ...step, ...key, records })
        return
      case 'add_artifact':
        return this.addArtifact({ ...step, ...key })
      case 'finish_execution':
        this.executionsAdded += 1
        return this.add({ ...step, ...key, result: { ...step.result, output: step.result.output ?? null } })
    }
  }

  private async addArtifact({ content, ...artifact }: AddArtifactStep): Promise<void> {
    const { path, role, media_type } = artifact
    const size = sizeOf(content)
    if (size <= INLINE_ARTIFACT_BYTES) return this.add({ ...artifact, base64: toBase64(content) })
    if (size > MAX_ARTIFACT_BYTES)
      throw new TrialbookError('too_large', `The artifact "${path}" is over ${MAX_ARTIFACT_BYTES} bytes.`)
    await this.sendSteps()
    const { connection, calls } = this.destination
    await connection.upload(
      `/trial-executions/${executionIdOf(artifact)}/artifacts`,
      await toBlob(content, media_type),
      {
        ...calls,
        query: { path, role },
        timeoutMs: UPLOAD_TIMEOUT_MS,
      },
    )
  }
}
