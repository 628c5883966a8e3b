import { randomUUID } from 'node:crypto'
import { TrialbookError } from '@/lib/domain/errors'
import { pinBenchmark } from '@/lib/domain/job/pins'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { RunSettings } from '@/lib/domain/job/queued-run'
import { carriedAnnotationSteps, rescoredTrialId } from '@/lib/domain/job/rescore'
import type { StoredJob } from '@/lib/domain/job/stored-job'
import { countOf } from '@/lib/values/format'
import { deriveId } from '@/lib/values/hash'
import { countWhere, mapByName } from '@/lib/values/iterables'
import type { EvalOutline } from '../child/protocol'
import { timestamp } from '../execution/clock'
import { startLocally } from '../jobs/local-dispatcher'
import { type OpenEval, type RunContext, type RunProgress, withOpenEval } from '../jobs/open-eval'
import type { NewJob } from '../jobs/operations'
import { locationOf } from '../jobs/pinned-inputs'
import type { Player } from '../player'
import { CarriedGrades } from './carried-grades'
import { gradesAlike } from './carry-over'
import { planRescore, type RescorePlan } from './plan-rescore'
import { RescoringPlayer } from './rescoring-player'

export const RESCORE_SETTINGS: RunSettings = {
  overrides: { scoringOnly: true },
  retries: 0,
  max_spend_usd: null,
}

/** What a file's Verifiers make of a stored Job. */
export interface Rescore extends RescorePlan {
  original: StoredJob
  /** The Verifiers that were asked for by name. None means all of the file's. */
  forced: string[]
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
  { original, verifiers, refused, ...plan }: Rescore,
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
    link: { kind: 'rescore', job_id, trial_id: null, refused, ...(original.partial && { of_partial: true }) },
    benchmark: { ...benchmark, content_hash: pinBenchmark(plan.tasks.map(({ pin }) => pin.content_hash)) },
    verifiers,
  }
  const tasks = mapByName(plan.tasks)
  const trials = original.trials
    .filter(({ task }) => tasks.has(task))
    .map(({ id, agent, task, attempt }) => ({ id: rescoredTrialId(job.id, id), agent, task, attempt }))
  return { job, tasks, trials, settings: RESCORE_SETTINGS }
}

/** Plays the Trials of the rescore `job`. `scorer` runs the file's Verifiers. */
export function createRescoringPlayer(
  { original, tasks, taken, forced }: Rescore,
  job: JobPlan,
  scorer: Player,
): { player: Player; grades: CarriedGrades } {
  const originals = new Map(original.trials.map((trial) => [rescoredTrialId(job.id, trial.id), trial]))
  const grades = new CarriedGrades()
  const player = new RescoringPlayer({
    job,
    tasks,
    taken,
    forced,
    grades,
    original: original.job,
    scorer,
    async load(trialId) {
      const trial = originals.get(trialId)
      const stored = trial ? await original.loadExecution(trial) : null
      // It was cancelled while it waited for a retry.
      return trial?.status === 'cancelled' && stored?.result.status === 'failed' ? null : stored
    },
  })
  return { player, grades }
}

function warnOfNewTasks({ tasks }: StoredJob, { outline, onProgress }: OpenEval): void {
  const ran = new Set(tasks.map(({ name }) => name))
  const count = countWhere(outline.plan.tasks.values(), ({ name }) => !ran.has(name))
  const message = `The file has ${countOf(count, 'Task')} that the Job never ran, which a rescore leaves out.`
  if (count > 0) onProgress?.({ type: 'warning', message })
}

/** Scores a Job's stored evidence with a file's Verifiers, in this process. Returns the new Job's id. No Agent runs. */
export function rescoreJob(
  { original, file, verifiers }: { original: StoredJob; file: string; verifiers?: string[] },
  context: RunContext,
): Promise<string> {
  return withOpenEval({ file, overrides: RESCORE_SETTINGS.overrides }, context, async (open) => {
    const rescore = prepareRescore(original, open.outline, verifiers)
    warnOfNewTasks(original, open)
    const newJob = planRescoreJob(rescore, open.outline)
    const { id } = newJob.job
    const { player, grades } = createRescoringPlayer(rescore, newJob.job, open.player)
    const annotations = carriedAnnotationSteps(id, newJob.trials ?? [], await original.loadAnnotations())
    const onProgress = (progress: RunProgress): void =>
      open.onProgress?.(
        progress.type === 'finished' ? { ...progress, trial: grades.asGraded(progress.trial) } : progress,
      )
    await startLocally({ ...open, player, onProgress }, newJob, {
      location: locationOf(file, open.outline.snapshot),
      wrapFolder: (folder) => grades.into(folder, id, original.audits, annotations),
    })
    return id
  })
}
