import { randomUUID } from 'node:crypto'
import { TrialbookError } from '@/lib/domain/errors'
import { describeEndingCause } from '@/lib/domain/job/ending-cause'
import { alreadyRunning } from '@/lib/domain/job/job-state'
import type { Overrides } from '@/lib/domain/job/overrides'
import {
  type GitState,
  isRescore,
  type JobLink,
  type JobPlan,
  refuseScan,
  type TaskPlan,
  type TrialPlan,
} from '@/lib/domain/job/plan'
import type { RunSettings } from '@/lib/domain/job/queued-run'
import type { JobEnding } from '@/lib/domain/job/status'
import type { SetStatusStep } from '@/lib/domain/recorder'
import { countOwnTrials } from '@/lib/domain/scan/scan'
import { checkCap, readSpendOf } from '@/lib/domain/spend/spend-cap'
import { isUnderWay } from '@/lib/domain/trial/status'
import type { TrialState } from '@/lib/domain/trial/trial'
import { hasSimulatedSpend } from '@/lib/results/job-totals'
import { deriveId } from '@/lib/values/hash'
import type { EvalOutline } from '../child/protocol'
import { timestamp } from '../execution/clock'
import { describePinChanges, findUnpinnedChanges, listChanges } from '../pins/compare'
import { withImagesOf } from '../pins/images'
import { FILE_INPUT } from '../pins/unlisted-files'
import { type EvalPlan, indexByName } from '../plan'
import { isDisqualified } from '../service-versions'
import { narrowPlan, selectAll, type Selection } from './selection'

export const DEFAULT_RETRIES = 2

/** A Job as the operations read it, from its folder or from the store. */
export interface JobRecord extends EvalPlan {
  job: JobPlan
  trials: readonly TrialState[]
  /** The Trials whose latest execution stored its evidence, so that the Agent's work is done, but did not succeed. */
  withEvidence: ReadonlySet<string>
  ending: JobEnding | null
  isBeingRun: boolean
  settings: RunSettings
}

/** A Job that is planned, for a dispatcher to record and play. */
export interface NewJob {
  job: JobPlan
  tasks: Map<string, TaskPlan>
  /** Only a rescore and a scan list their Trials. */
  trials?: TrialPlan[]
  settings: RunSettings
}

/** A cap in dollars, or `none` to lift one. Left out, a Job keeps the cap that it has. */
export type SpendCap = number | 'none'

export interface ResumeRequest {
  maxSpend?: SpendCap
  /** Leaves the cancelled Trials as they are. */
  errorsOnly?: boolean
  /** Only the pins count, since what else an Agent depends on is guessed from its code. */
  sameAgents?: boolean
}

export interface RerunRequest {
  /** Narrows the rerun to this Trial. */
  trial?: Pick<TrialPlan, 'id' | 'agent' | 'task'>
  maxSpend?: SpendCap
}

/** Code that came from elsewhere is never run. */
export function assertWasRun(job: JobPlan): void {
  const { id, origin } = job
  if (origin.kind === 'run' || isRescore(job)) return
  const problem = `The Job ${id} was imported from ${origin.format}, so Trialbook cannot run or cancel it.`
  throw new TrialbookError('conflict', problem)
}

/** A rescore ran no Agent, so it has none to run again. Returns the eval's path within the Job's sources. */
export function requireAgentsEval(job: JobPlan): string {
  const { id, origin, link } = job
  assertWasRun(job)
  refuseScan(job)
  if (origin.kind === 'run' && !isRescore(job)) return origin.eval_file
  throw new TrialbookError(
    'conflict',
    `The Job ${id} is a rescore, which runs no Agent and is neither resumed nor rerun. ` +
      `To score the original again: npx trialbook job rescore ${link?.job_id} FILE`,
  )
}

interface StartRequest extends Partial<Pick<JobPlan, 'id' | 'name' | 'tags' | 'git' | 'link'>> {
  settings: RunSettings
}

export function planStart({ plan, snapshot }: EvalOutline, request: StartRequest): NewJob {
  const { id = deriveId('job', randomUUID()), name = plan.job.name, tags = [], link = null, git } = request
  const origin = { kind: 'run', eval_file: snapshot.evalFile } as const
  const job = { ...plan.job, id, name, tags, created_at: timestamp(), origin, link, ...(git && { git }) }
  return { job, tasks: plan.tasks, settings: request.settings }
}

function selectTrial({ agent, task }: NonNullable<RerunRequest['trial']>): Selection {
  return { agents: [agent], tasks: [task], attempts: 1 }
}

/** What to load a Job's eval with, to play the Job or one of its Trials again. */
export function pinnedOverrides({ job, settings }: JobRecord, trial?: RerunRequest['trial']): Overrides {
  const whole = { agents: job.agents.map(({ name }) => name), attempts: job.attempts }
  return { ...settings.overrides, ...(trial ? selectTrial(trial) : whole) }
}

/** The part of a loaded eval that the Job, or one Trial of it, pinned. It throws unless the pins hold. */
function requirePins(record: JobRecord, given: EvalPlan, trial?: RerunRequest['trial']): EvalPlan {
  const loaded = withImagesOf(record.tasks.values(), given)
  const hasSameTasks = ({ job }: EvalPlan): boolean =>
    job.benchmark.content_hash === record.job.benchmark.content_hash
  // A run that died while it was planning has stored only some of its Tasks.
  const { tasks } = selectAll(hasSameTasks(loaded) ? loaded : record)
  const selection = trial ? selectTrial(trial) : { ...selectAll(record), tasks }
  const plan = narrowPlan(loaded, selection)
  const change =
    describePinChanges(narrowPlan(record, selection), loaded) ??
    (trial || hasSameTasks(plan) ? null : 'the list of Tasks has changed')
  if (change === null) return plan
  throw new TrialbookError(
    'conflict',
    `Nothing was run, since the eval no longer gives the Job's pins: ${change}. ` +
      'Restore that, or a variable or file that it depends on, or start a new Job.',
  )
}

/** Throws if something that an Agent depends on beside its pin, and that `counts`, has changed. */
export function requireSameUnpinned(
  record: JobRecord,
  loaded: EvalPlan,
  { maxSpend }: ResumeRequest,
  counts: (name: string) => boolean = () => true,
): void {
  const findAgent = indexByName(loaded.job.agents)
  for (const agent of record.job.agents) {
    // A Job without `settings` kept no digests. The oracle's also covers any Tasks that the eval has gained.
    if (!agent.settings || agent.harness === 'oracle') continue
    // A file that is new since then, as in a folder of prompts, played no part in the Job.
    const changed = findUnpinnedChanges(agent, findAgent(agent.name)).filter(
      (name) => counts(name) && (!name.startsWith(FILE_INPUT) || agent.unpinned?.[name]),
    )
    if (changed.length === 0) continue
    const keepsCap = withCap(record.settings, maxSpend).max_spend_usd === record.settings.max_spend_usd
    const flags = keepsCap ? '--same-agents' : `--same-agents --max-spend ${maxSpend}`
    throw new TrialbookError(
      'conflict',
      `Nothing was run. The Agent "${agent.name}" depends on what has changed or gone since the Job started: ` +
        `${listChanges(changed)}. Restore that, or start a new Job. ` +
        `If it makes no difference to the Agent, run: npx trialbook job resume ${record.job.id} ${flags}`,
    )
  }
}

/** The plan for a resume. It throws if the missing Trials would be played by another Agent than the rest were. */
export function requireSameEval(record: JobRecord, given: EvalPlan, request: ResumeRequest): EvalPlan {
  const plan = requirePins(record, given)
  if (!request.sameAgents) requireSameUnpinned(record, plan, request)
  return plan
}

function withCap(settings: RunSettings, cap: SpendCap | undefined): RunSettings {
  return cap === undefined ? settings : { ...settings, max_spend_usd: cap === 'none' ? null : cap }
}

/** A new Job with the same pins, linked to the first. Its tags stay behind, or they would move `latest:TAG`. */
export function planRerun(
  record: JobRecord,
  outline: EvalOutline,
  { trial, maxSpend, git }: RerunRequest & { git: GitState | undefined },
): NewJob {
  const { id, name, sample } = record.job
  const { job, tasks } = requirePins(record, outline.plan, trial)
  const plan = { job: { ...job, ...(sample && !trial && { sample }) }, tasks }
  const link: JobLink = { kind: 'rerun', job_id: id, trial_id: trial?.id ?? null }
  const settings = { ...withCap(record.settings, maxSpend), overrides: pinnedOverrides(record, trial) }
  return planStart({ ...outline, plan }, { name, git, link, settings })
}

type LackingTrials = Record<'errors' | 'cancelled' | 'unfinished' | 'onlyScore', TrialState[]>

/** The Trials that have no result through no fault of their Agent. To play any other again would be a second chance. */
export function findLackingTrials({ job, tasks, trials, withEvidence }: JobRecord): LackingTrials {
  const lacking: LackingTrials = { errors: [], cancelled: [], unfinished: [], onlyScore: [] }
  for (const trial of trials) {
    const { id, status, outcome } = trial
    if (isUnderWay(status)) lacking.unfinished.push(trial)
    if (status !== 'cancelled' && !(status === 'failed' && outcome === 'infrastructure_error')) continue
    // A rescore can finish these without paying for the Agent again. A resume can too, by carrying one over again.
    const isReused = trial.spend.carried && !isRescore(job)
    const needsContainer = tasks.get(trial.task)?.pin.tests !== undefined && !isRescore(job)
    if (withEvidence.has(id) && !isDisqualified(trial) && !isReused && !needsContainer)
      lacking.onlyScore.push(trial)
    else lacking[status === 'cancelled' ? 'cancelled' : 'errors'].push(trial)
  }
  return lacking
}

/** The steps that put back in the queue the Trials which a resume plays again. */
export function requeueSteps(record: JobRecord, { errorsOnly }: ResumeRequest = {}): SetStatusStep[] {
  const { errors, cancelled } = findLackingTrials(record)
  const queued = { type: 'set_status', status: 'queued', at: timestamp() } as const
  return [...errors, ...(errorsOnly ? [] : cancelled)].map(({ id, executions }) => ({
    ...queued,
    trial_id: id,
    execution_id: executions,
  }))
}

/** Whether a resume would have anything to do. */
export function isUnfinished(record: JobRecord, request?: ResumeRequest): boolean {
  const { ending, trials } = record
  if (ending === null || ending === 'interrupted' || trials.length === 0) return true
  return trials.some(({ status }) => isUnderWay(status)) || requeueSteps(record, request).length > 0
}

/** The settings of a Job's next run, or null when it lacks nothing. A refusal by the cap has that as its `cause`. */
export function planResume(record: JobRecord, request: ResumeRequest): RunSettings | null {
  const { job, trials } = record
  if (!job.scan) requireAgentsEval(job)
  if (record.isBeingRun) throw alreadyRunning(job.id)
  if (job.scan && trials.length < countOwnTrials(job.scan))
    throw new TrialbookError(
      'conflict',
      'The scan was cut off before it began, and spent nothing. Start it again.',
    )
  if (!isUnfinished(record, request)) return null
  const settings = withCap(record.settings, request.maxSpend)
  const cause = checkCap(settings.max_spend_usd, readSpendOf(trials), hasSimulatedSpend(job))
  if (cause) throw new TrialbookError('conflict', `Nothing was run. ${describeEndingCause(cause)}`, { cause })
  return settings
}
