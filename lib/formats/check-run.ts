import { isTrialbookError } from '@/lib/domain/errors'
import { type JobPlan, jobPlanSchema, taskPlanSchema, trialPlanSchema } from '@/lib/domain/job/plan'
import type {
  AnnotateStep,
  AppendRecordsStep,
  ExecutionStep,
  FinishExecutionStep,
  PlanTrialsStep,
  Step,
} from '@/lib/domain/recorder'
import { NO_USAGE } from '@/lib/domain/spend/usage'
import { type ExecutionResult, executionResultSchema, receiptSchema } from '@/lib/domain/trial/execution'
import { UNREPORTED_RESULT } from '@/lib/domain/trial/unreported-result'
import { checkAwaitedVerifiers } from '@/lib/hosted/pins'
import { oneLine } from '@/lib/values/format'
import { asStoredText } from '@/lib/values/scalars'
import { checkShape, invalidAt } from './files/parse'
import { allowForBroken } from './import/broken-trials'
import { type ImportedRun, orWarn, type Warn } from './import/import-format'
import { JobProgress } from './job-folder/progress'

const MAX_SHOWN_LENGTH = 60

function quote(name: string): string {
  return `"${oneLine(name, MAX_SHOWN_LENGTH)}"`
}

/** It is left out of the mean, and what it spent is unknown. */
function unreadableResult(cause: string): ExecutionResult {
  return {
    ...UNREPORTED_RESULT,
    status: 'failed',
    error_code: 'internal',
    error_message: `Its result could not be imported. ${cause}`,
    usage: { ...NO_USAGE, executions_unrecorded: 1 },
  }
}

/** Follows a run's steps as the store will, and keeps back those of a Trial from its first fault on. */
class StepChecker {
  private readonly progress = new JobProgress()
  /** As the store matches them, since an export's Trials name their Tasks in that way. */
  private readonly taskNames = new Set<string>()
  private readonly brokenTrials = new Set<string>()
  /** By Trial, for the execution under way. */
  private readonly recordCounts = new Map<string, number>()

  constructor(
    private readonly job: JobPlan,
    private readonly place: string,
    private readonly warn: Warn,
  ) {}

  check(step: Step): Step | null {
    if ('execution_id' in step) return this.checkExecution(step)
    if (step.type === 'plan_trials') return this.checkPlans(step)
    if (step.type === 'annotate') return this.checkAnnotations(step)
    const checked = allowForBroken(step, this.brokenTrials)
    if (checked.type === 'heartbeat' || checked.type === 'finish_job') this.progress.applyRunStep(checked)
    return checked
  }

  /** Most readers give their ending apart from their steps, and this takes its place. */
  *lastSteps(): Generator<Step> {
    if (this.brokenTrials.size > 0)
      yield {
        type: 'finish_job',
        run: this.progress.latest.run,
        at: null,
        ending: 'interrupted',
        reason: null,
      }
  }

  private checkPlans(step: PlanTrialsStep): PlanTrialsStep {
    const tasks = step.tasks.filter((task) =>
      orWarn(this.warn, 'The Task is left out.', () =>
        checkShape(taskPlanSchema, task, () => `${this.place}, Task ${quote(task.name)}`),
      ),
    )
    for (const { name } of tasks) this.taskNames.add(asStoredText(name))
    const trials = step.trials.filter((trial) => {
      const place = (): string => `${this.place}, a Trial of ${quote(trial.task)}`
      const isSound = orWarn(this.warn, 'The Trial is left out.', () => {
        if (!this.taskNames.has(asStoredText(trial.task)))
          throw invalidAt(place(), 'the Job has no such Task.')
        if (this.job.agents.some(({ name }) => name === trial.agent))
          return checkShape(trialPlanSchema, trial, place)
        throw invalidAt(place(), `the Job has no Agent ${quote(trial.agent)}.`)
      })
      if (!isSound) this.brokenTrials.add(trial.id)
      else this.progress.plan(trial.id)
      return isSound
    })
    return { ...step, tasks, trials }
  }

  private checkAnnotations(step: AnnotateStep): AnnotateStep {
    const annotations = step.annotations.filter(({ trial_id }) => this.progress.trials.has(trial_id))
    if (annotations.length < step.annotations.length)
      this.warn(`${this.place}: the labels and notes of a Trial that the Job does not have are left out.`)
    return { ...step, annotations }
  }

  private checkExecution(step: ExecutionStep): ExecutionStep | null {
    const { trial_id, execution_id } = step
    if (this.brokenTrials.has(trial_id)) return null
    try {
      if (step.type === 'finish_execution') return this.checkFinish(step)
      if (step.type === 'set_status') {
        if (this.progress.isNew(trial_id, step)) this.progress.move(trial_id, step)
      } else if (execution_id >= this.progress.positionOf(trial_id).executions) {
        throw invalidAt(`execution ${execution_id}`, 'it has not started.')
      } else if (step.type === 'append_records') this.countRecords(step)
      return step
    } catch (error) {
      if (!isTrialbookError(error)) throw error
      this.brokenTrials.add(trial_id)
      this.warn(`${this.place}, Trial ${trial_id}: ${error.message} The Trial is left unfinished.`)
      return null
    }
  }

  private countRecords({ trial_id, records }: AppendRecordsStep): void {
    let count = this.recordCounts.get(trial_id) ?? 0
    for (const { sequence } of records) {
      if (sequence > count + 1) throw invalidAt('its episode', `record ${count + 1} is missing.`)
      count = Math.max(count, sequence)
    }
    this.recordCounts.set(trial_id, count)
  }

  private checkFinish(step: FinishExecutionStep): FinishExecutionStep {
    const { trial_id, execution_id, receipt } = step
    let { result } = step
    checkShape(receiptSchema, receipt, () => 'its receipt')
    try {
      checkShape(executionResultSchema, result, () => 'its result')
      checkAwaitedVerifiers(this.job, result)
    } catch (error) {
      if (!isTrialbookError(error)) throw error
      const place = `${this.place}, a Trial of ${quote(receipt.task_pin.name)}`
      this.warn(`${place}: ${error.message} The Trial has no score.`)
      result = unreadableResult(error.message)
    }
    const move = { status: result.status, execution_id }
    if (this.progress.isNew(trial_id, move)) this.progress.move(trial_id, move, step.retrying)
    this.recordCounts.delete(trial_id)
    return { ...step, result }
  }
}

/**
 * Holds what any reader has made to our own schemas and to the order of statuses, so that the store takes all of it
 * and an export reads back. `place` is the run's file or folder.
 */
export function checkRun(run: ImportedRun, place: string, warn: Warn): ImportedRun {
  const { job, content } = run
  checkShape(jobPlanSchema, job, () => `${place}, as a Job`)
  async function* steps(): AsyncGenerator<Step> {
    const checker = new StepChecker(job, place, warn)
    for await (const step of run.steps) {
      const checked = checker.check(step)
      if (checked) yield checked
    }
    yield* checker.lastSteps()
  }
  return {
    ...run,
    steps: steps(),
    content: content && { ...content, apartFrom: (ids) => checkRun(content.apartFrom(ids), place, warn) },
  }
}
