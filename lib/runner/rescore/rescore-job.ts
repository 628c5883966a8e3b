import { randomUUID } from 'node:crypto'
import { TrialbookError } from '@/lib/domain/errors'
import { countOf } from '@/lib/domain/format'
import { deriveId } from '@/lib/domain/values/hash'
import { batchesOf, countWhere, mapByName } from '@/lib/domain/values/iterables'
import { pinBenchmark } from '@/lib/domain/job/pins'
import type { JobPlan, TaskPlan, TrialPlan } from '@/lib/domain/job/plan'
import { flushingAtHeartbeats, recordAll, type Recorder, type Step } from '@/lib/domain/recorder'
import { PLANNED } from '@/lib/domain/trial/status'
import type { StoredJob } from '@/lib/domain/job/stored-job'
import { createFolderRecorder } from '@/lib/formats/job-folder/writer'
import { JobTally } from '@/lib/results/job-tally'
import { jobDirectory } from '@/lib/system/settings'
import type { EvalOutline } from '../child/protocol'
import { conductRun, heartbeat } from '../conduct-run'
import { timestamp } from '../execution/clock'
import { type OpenEval, type RunContext, type RunProgress, withOpenEval } from '../jobs/open-eval'
import { sourceRootOf, writeInputs } from '../jobs/pinned-inputs'
import { playJob } from '../jobs/play-job'
import { writeSnapshot } from '../pins/snapshot'
import { CarriedGrades } from './carried-grades'
import { gradesAlike } from './carry-over'
import { planRescore, type RescorePlan } from './plan-rescore'
import { RescoringPlayer } from './rescoring-player'

const PLANS_PER_STEP = 1_000

interface RescoreRequest {
  original: StoredJob
  file: string
  /** Takes only these Verifiers from the file, and leaves the Job's others as they are. */
  verifiers?: string[]
}

/** Before anything is written or spent. */
function checkReady(
  { original, verifiers: forced = [] }: RescoreRequest,
  plan: RescorePlan,
  outline: EvalOutline,
): void {
  for (const verifier of plan.verifiers.filter((each) => plan.taken.has(each.name))) {
    const { name } = verifier
    if (original.audits.some(({ audit }) => audit.name === name)) {
      throw new TrialbookError('conflict', `The Job has an audit "${name}". Give the Verifier another name.`)
    }
    const isUnchanged = original.job.verifiers.some((each) => gradesAlike(verifier, each))
    const problem = outline.unready?.get(name)
    if (problem && (!isUnchanged || forced.includes(name))) throw new TrialbookError('invalid_input', problem)
  }
}

function planJob({ job, partial }: StoredJob, plan: RescorePlan, { snapshot }: EvalOutline): JobPlan {
  const { tasks, verifiers, refused } = plan
  return {
    ...job,
    id: deriveId('job', randomUUID()),
    tags: [],
    created_at: timestamp(),
    // An import's records stay another tool's, but the figures that it reported are of the old scores.
    origin:
      job.origin.kind === 'run'
        ? { kind: 'run', eval_file: snapshot.evalFile }
        : { ...job.origin, headline: [] },
    link: { kind: 'rescore', job_id: job.id, trial_id: null, refused, ...(partial && { of_partial: true }) },
    benchmark: { ...job.benchmark, content_hash: pinBenchmark(tasks.map(({ pin }) => pin.content_hash)) },
    verifiers,
  }
}

function* planSteps(job: JobPlan, tasks: TaskPlan[], trials: TrialPlan[]): Generator<Step> {
  yield { type: 'plan_job', job }
  yield heartbeat(0)
  for (const batch of batchesOf(tasks, PLANS_PER_STEP))
    yield { type: 'plan_trials', tasks: batch, trials: [] }
  for (const batch of batchesOf(trials, PLANS_PER_STEP))
    yield { type: 'plan_trials', tasks: [], trials: batch }
}

function warnOfNewTasks({ tasks }: StoredJob, { outline, onProgress }: OpenEval): void {
  const ran = new Set(tasks.map(({ name }) => name))
  const count = countWhere(outline.plan.tasks.values(), ({ name }) => !ran.has(name))
  const message = `The file has ${countOf(count, 'Task')} that the Job never ran, which a rescore leaves out.`
  if (count > 0) onProgress?.({ type: 'warning', message })
}

interface PreparedRescore {
  job: JobPlan
  tasks: TaskPlan[]
  trials: TrialPlan[]
  grades: CarriedGrades
  player: RescoringPlayer
}

function prepare(open: OpenEval, request: RescoreRequest): PreparedRescore {
  const { original, verifiers: forced = [] } = request
  const { outline } = open
  if (original.trials.length === 0)
    throw new TrialbookError('conflict', `The Job ${original.job.id} has no Trials.`)
  const plan = planRescore(original, outline, forced)
  checkReady(request, plan, outline)
  warnOfNewTasks(original, open)
  const { tasks, taken } = plan
  const job = planJob(original, plan, outline)
  const idOf = (originalId: string): string => deriveId('trl', { job: job.id, rescores: originalId })
  const names = new Set(tasks.map(({ name }) => name))
  const originals = new Map(
    original.trials.filter(({ task }) => names.has(task)).map((trial) => [idOf(trial.id), trial]),
  )
  const trials = [...originals].map(([id, { agent, task, attempt }]) => ({ id, agent, task, attempt }))
  const grades = new CarriedGrades(
    original.audits.map((batch) => ({ ...batch, trial_ids: batch.trial_ids.map(idOf) })),
  )
  const player = new RescoringPlayer({
    job,
    tasks,
    taken,
    forced,
    grades,
    original: original.job,
    scorer: open.player,
    async load(trialId) {
      const trial = originals.get(trialId)
      const stored = trial ? await original.loadExecution(trial) : null
      // It was cancelled while it waited for a retry.
      return trial?.status === 'cancelled' && stored?.result.status === 'failed' ? null : stored
    },
  })
  return { job, tasks, trials, grades, player }
}

async function rescoreIntoFolder(open: OpenEval, request: RescoreRequest): Promise<string> {
  const { outline, settings } = open
  const { job, tasks, trials, grades, player } = prepare(open, request)
  const onProgress = (progress: RunProgress): void =>
    open.onProgress?.(
      progress.type === 'finished' ? { ...progress, trial: grades.asGraded(progress.trial) } : progress,
    )

  const directory = jobDirectory(settings.home, job.id)
  await writeSnapshot(directory, outline.snapshot)
  writeInputs(directory, {
    source_root: sourceRootOf(request.file, outline.snapshot),
    working_directory: process.cwd(),
    overrides: {},
    retries: 0,
    model_free_agents: [],
  })
  await playJob(
    { ...open, player, onProgress, outline: { ...outline, plan: { job, tasks: mapByName(tasks) } } },
    {
      job,
      directory,
      folder: grades.into(createFolderRecorder(directory)),
      tally: new JobTally(),
      run: 0,
      retries: 0,
      opening: planSteps(job, tasks, trials),
    },
  )
  return job.id
}

/** Scores a Job's stored evidence with a file's Verifiers, as a new, linked Job. Returns its id. No Agent runs. */
export function rescoreJob(request: RescoreRequest, context: RunContext): Promise<string> {
  const source = { file: request.file, overrides: { scoringOnly: true } }
  return withOpenEval(source, context, (open) => rescoreIntoFolder(open, request))
}

/** The same with no Job folder. `onPlanned` gets the new Job's id once the destination holds its Trials. */
export function rescoreJobInto(
  destination: { recorderFor(jobId: string): Recorder; onPlanned(jobId: string): void },
  request: RescoreRequest,
  context: RunContext,
): Promise<void> {
  const source = { file: request.file, overrides: { scoringOnly: true } }
  return withOpenEval(source, context, async (open) => {
    const { job, tasks, trials, grades, player } = prepare(open, request)
    const recorder = grades.into(flushingAtHeartbeats(destination.recorderFor(job.id)))
    await recordAll(recorder, planSteps(job, tasks, trials))
    destination.onPlanned(job.id)
    await conductRun({
      run: 0,
      job,
      tasks: mapByName(tasks),
      trials: trials.map((trial) => ({ ...trial, ...PLANNED })),
      player,
      recorder,
      concurrency: open.outline.concurrency,
      retries: 0,
      halt: open.halt,
    })
  })
}
