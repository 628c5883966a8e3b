import { randomUUID } from 'node:crypto'
import { TrialbookError } from '@/lib/domain/errors'
import { pinBenchmark } from '@/lib/domain/job/pins'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { RunSettings } from '@/lib/domain/job/queued-run'
import { counterpartId, markTuned } from '@/lib/domain/job/rescore'
import type { StoredJob } from '@/lib/domain/job/stored-job'
import { UNREPORTED_RESULT } from '@/lib/domain/trial/unreported-result'
import { countOf } from '@/lib/values/format'
import { deriveId } from '@/lib/values/hash'
import { countWhere, mapByName } from '@/lib/values/iterables'
import type { EvalOutline } from '../child/protocol'
import { timestamp } from '../execution/clock'
import { startLocally } from '../jobs/local-dispatcher'
import { type OpenEval, type RunContext, withOpenEval } from '../jobs/open-eval'
import type { NewJob } from '../jobs/operations'
import { locationOf } from '../jobs/pinned-inputs'
import { CANCELLED, type Played, type Player } from '../player'
import { gradesAlike } from './carry-over'
import { type Carrier, createCarrier } from './carrying-player'
import { planRescore, type RescorePlan } from './plan-rescore'

export const RESCORE_SETTINGS: RunSettings = {
  overrides: { scoringOnly: true },
  retries: 0,
  max_spend_usd: null,
}

const NEVER_FINISHED: Played = {
  result: { ...UNREPORTED_RESULT, ...CANCELLED, carried_over: true },
  measured: {
    model: { requested: null, answered: [], endpoint: null },
    started_at: null,
    completed_at: null,
    phases: [],
    trace_id: null,
  },
  settled: true,
}

/** What a file's Verifiers make of a stored Job. */
export interface Rescore extends RescorePlan {
  original: StoredJob
  /** The Verifiers that were asked for by name. None means all of the file's. */
  forced: string[]
  tuned?: string[]
}

/** Refuses what cannot be scored, before anything is written or spent. */
export function prepareRescore(original: StoredJob, outline: EvalOutline, forced: string[] = []): Rescore {
  if (original.trials.length === 0)
    throw new TrialbookError('conflict', `The Job ${original.job.id} has no Trials.`)
  const plan = planRescore(original, outline, forced)
  for (const verifier of plan.verifiers.filter((each) => plan.taken.has(each.name))) {
    const { name } = verifier
    if (original.audits.some(({ audit }) => audit.name === name)) {
      throw new TrialbookError('conflict', `The Job has an audit "${name}". Give the Verifier another name.`)
    }
    const isUnchanged = original.job.verifiers.some((each) => gradesAlike(verifier, each))
    const problem = outline.unready?.get(name)
    if (problem && (!isUnchanged || forced.includes(name))) throw new TrialbookError('invalid_input', problem)
  }
  return { ...plan, original, forced }
}

/** The new, linked Job, for either dispatcher. */
export function planRescoreJob(
  { original, verifiers, refused, tuned, ...plan }: Rescore,
  { snapshot }: EvalOutline,
): NewJob {
  const { id: job_id, origin, benchmark } = original.job
  const job: JobPlan = {
    ...original.job,
    id: deriveId('job', randomUUID()),
    tags: [],
    created_at: timestamp(),
    // An import's records stay another tool's, but the figures that it reported are of the old scores.
    origin:
      origin.kind === 'run' ? { kind: 'run', eval_file: snapshot.evalFile } : { ...origin, headline: [] },
    link: {
      kind: 'rescore',
      job_id,
      trial_id: null,
      refused,
      ...(original.partial && { of_partial: true }),
      ...(tuned && { tuned }),
      ...markTuned(original, verifiers),
    },
    benchmark: { ...benchmark, content_hash: pinBenchmark(plan.tasks.map(({ pin }) => pin.content_hash)) },
    verifiers,
  }
  const tasks = mapByName(plan.tasks)
  const trials = original.trials
    .filter(({ task }) => tasks.has(task))
    .map((trial) => ({
      id: counterpartId(job, trial),
      agent: trial.agent,
      task: trial.task,
      attempt: trial.attempt,
    }))
  return { job, tasks, trials, settings: RESCORE_SETTINGS }
}

/** A rescore carries every Trial over and plays none. `scorer` runs the file's Verifiers. */
export function createRescoreCarrier(
  { original, tasks, taken, forced }: Rescore,
  job: JobPlan,
  scorer: Player,
): Carrier {
  const carried = new Map(original.trials.map((trial) => [counterpartId(job, trial), trial]))
  const playAnew = async (): Promise<Played> => NEVER_FINISHED
  return createCarrier({ original, job, tasks, taken, forced, scorer, carried, playAnew })
}

function warnOfNewTasks({ tasks }: StoredJob, { outline, onProgress }: OpenEval): void {
  const ran = new Set(tasks.map(({ name }) => name))
  const count = countWhere(outline.plan.tasks.values(), ({ name }) => !ran.has(name))
  const message = `The file has ${countOf(count, 'Task')} that the Job never ran, which a rescore leaves out.`
  if (count > 0) onProgress?.({ type: 'warning', message })
}

/** The Verifiers that are tried out: those that differ from the original's, or were asked for by name. */
function findTuned({ original, verifiers, taken, forced }: Rescore): string[] {
  const tuned = verifiers.filter(({ name, kind, content_hash }) => {
    const isChanged = !original.job.verifiers.some((each) => each.content_hash === content_hash)
    return taken.has(name) && kind !== 'human' && (isChanged || forced.includes(name))
  })
  if (tuned.length > 0) return tuned.map(({ name }) => name)
  const advice = 'Edit one, or name it with --verifier to run it again.'
  throw new TrialbookError('conflict', `No Verifier in the file differs from the Job's own. ${advice}`)
}

interface RescoreRequest {
  original: StoredJob
  file: string
  verifiers?: string[]
  /** `original` has only its graded Trials, and the new Job is a version of its judge. */
  isTuning?: boolean
}

/** Scores a Job's stored evidence with a file's Verifiers, in this process. Returns the new Job's id. No Agent runs. */
export function rescoreJob(
  { original, file, verifiers, isTuning }: RescoreRequest,
  context: RunContext,
): Promise<string> {
  return withOpenEval({ file, overrides: RESCORE_SETTINGS.overrides }, context, async (open) => {
    const rescore = prepareRescore(original, open.outline, verifiers)
    if (!isTuning) warnOfNewTasks(original, open)
    const newJob = planRescoreJob(
      { ...rescore, ...(isTuning && { tuned: findTuned(rescore) }) },
      open.outline,
    )
    await startLocally(open, newJob, {
      location: locationOf(file, open.outline.snapshot),
      carrier: createRescoreCarrier(rescore, newJob.job, open.player),
    })
    return newJob.job.id
  })
}
