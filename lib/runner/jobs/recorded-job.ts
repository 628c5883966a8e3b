import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { TrialbookError } from '@/lib/domain/errors'
import { isInterrupted } from '@/lib/domain/job/status'
import type { JobPlan, TaskPlan } from '@/lib/domain/job/plan'
import type { Step } from '@/lib/domain/recorder'
import { findJobPlan } from '@/lib/formats/job-folder/documents'
import { JobFolderReader } from '@/lib/formats/job-folder/reader'
import { JobTally } from '@/lib/results/job-tally'
import { isRunnerGone } from '@/lib/system/processes'
import { jobDirectory } from '@/lib/system/settings'
import { assertWasRun, type JobRecord } from './operations'
import { type PinnedInputs, readInputs, settingsOf } from './pinned-inputs'

interface OpenExecution {
  startedAt: string | null
  records: EpisodeRecord[]
}

/** A Job that was run in this home, as its folder tells it. */
export class RecordedJob {
  readonly tally = new JobTally()
  readonly tasks = new Map<string, TaskPlan>()
  /** By Trial. */
  readonly openExecutions = new Map<string, OpenExecution>()
  readonly withEvidence = new Set<string>()
  readonly inputs: PinnedInputs
  private readonly reader: JobFolderReader

  private constructor(
    readonly directory: string,
    readonly job: JobPlan,
  ) {
    assertWasRun(job)
    this.inputs = readInputs(directory)
    this.reader = new JobFolderReader(directory)
  }

  static async read(home: string, jobId: string): Promise<RecordedJob> {
    const directory = jobDirectory(home, jobId)
    const job = findJobPlan(directory)
    if (!job) {
      const problem = `The Job ${jobId} was not run here, so Trialbook cannot run or cancel it.`
      throw new TrialbookError('not_found', `${problem} An imported Job is data only: its code never runs.`)
    }
    const recorded = new RecordedJob(directory, job)
    await recorded.catchUp()
    return recorded
  }

  get isBeingRun(): boolean {
    const { ending, heartbeat_at: heartbeatAt, runner } = this.tally.latest
    return !ending && !isInterrupted({ ending, heartbeatAt, processGone: isRunnerGone(runner) }, Date.now())
  }

  /** The Job as it stands now. */
  toRecord(): JobRecord {
    const { job, tasks, tally, withEvidence, isBeingRun } = this
    const trials = [...tally.trials.values()]
    return {
      job,
      tasks,
      trials,
      withEvidence,
      ending: tally.latest.ending,
      isBeingRun,
      settings: settingsOf(this.inputs),
    }
  }

  /** Reads what was written since. Returns whether that held any event. */
  async catchUp(): Promise<boolean> {
    const { cursor } = this.reader
    for await (const step of this.reader.newSteps()) {
      // The reader makes up a heartbeat for the store's sake, which says nothing of a runner.
      if (step.type === 'heartbeat' && step.runner === null && step.run === this.tally.latest.run) continue
      await this.tally.record(step)
      this.follow(step)
    }
    return this.reader.cursor > cursor
  }

  private follow(step: Step): void {
    if (step.type === 'plan_trials') for (const task of step.tasks) this.tasks.set(task.name, task)
    else if (step.type === 'append_records')
      this.openExecutions.get(step.trial_id)?.records.push(...step.records)
    else if (step.type === 'add_artifact' && step.role === 'evidence') this.withEvidence.add(step.trial_id)
    else if (step.type === 'finish_execution') {
      this.openExecutions.delete(step.trial_id)
      if (step.result.status === 'succeeded') this.withEvidence.delete(step.trial_id)
    } else if (step.type === 'set_status' && step.status === 'provisioning') {
      this.withEvidence.delete(step.trial_id)
      this.openExecutions.set(step.trial_id, { startedAt: step.at, records: [] })
    }
  }
}
