import { relative, resolve } from 'node:path'
import { z } from 'zod'
import { messageOf, TrialbookError } from '@/lib/domain/errors'
import type { StoredJob } from '@/lib/domain/job/stored-job'
import { recordAll } from '@/lib/domain/recorder'
import { namesFolder, openJobFolder } from '@/lib/formats/job-folder/stored-job'
import { JobTally } from '@/lib/results/job-tally'
import type { JobReport } from '@/lib/results/schemas/job'
import { conductRun, planSteps } from '@/lib/runner/conduct-run'
import { deepFreeze } from '@/lib/runner/frozen'
import { gitStateOf } from '@/lib/runner/jobs/git-state'
import { startLocally } from '@/lib/runner/jobs/local-dispatcher'
import type { OpenEval } from '@/lib/runner/jobs/open-eval'
import { DEFAULT_RETRIES, type NewJob, planStart } from '@/lib/runner/jobs/operations'
import { locationOf, overridesSchema } from '@/lib/runner/jobs/pinned-inputs'
import { describeIssues } from '@/lib/runner/load/issues'
import { prepareDefinition, type PreparedEval, prepareEval, termsOf } from '@/lib/runner/load/prepare-eval'
import { divertGlobalFetch } from '@/lib/runner/models/global-fetch'
import { keepSecretsOf } from '@/lib/runner/models/keys'
import { SourceFiles } from '@/lib/runner/pins/source-file'
import { type EvalPlan, indexByName } from '@/lib/runner/plan'
import type { Carrier } from '@/lib/runner/rescore/carrying-player'
import { planReuse } from '@/lib/runner/reuse/plan-reuse'
import { createReuseCarrier, reusing } from '@/lib/runner/reuse/reuse-job'
import { loadAllVariables } from '@/lib/system/env-file'
import { makeHome } from '@/lib/system/home'
import { jobDirectory, readSettings } from '@/lib/system/settings'
import { pathFrom } from '../caller'
import type { Job } from '../job'
import { toSdkTrial } from './sdk-trial'
import { openInProcessPlayer, witnessing, type WitnessingPlayer } from './in-process-player'

const optionsSchema = z.strictObject({
  ...overridesSchema.shape,
  retries: z.int().nonnegative().default(DEFAULT_RETRIES),
  reuse: z.string().optional(),
  save: z.boolean().default(true),
  home: z.string().optional(),
  signal: z.instanceof(AbortSignal).optional(),
})

/** A process loads each module once, so pins go by the code that it first saw, whatever was edited since. */
const sources = new SourceFiles()

async function playUnsaved(
  { outline, player, halt }: OpenEval,
  { job, tasks, settings }: NewJob,
  carrier: Carrier | undefined,
): Promise<JobReport> {
  const { concurrency } = outline
  const { retries } = settings
  const tally = new JobTally()
  await recordAll(tally, planSteps(job, tasks.values()))
  const recorder = carrier?.grades.into(tally, tally.trials) ?? tally
  const trials = tally.trials.values()
  await conductRun({ run: 0, job, tasks, trials, player, recorder, concurrency, retries, halt })
  return tally.report()
}

function toSdkJob(
  report: JobReport,
  { resolved }: PreparedEval,
  plan: EvalPlan,
  player: WitnessingPlayer,
): Omit<Job, 'directory'> {
  const findAgent = indexByName(resolved.agents)
  const findTask = indexByName(resolved.tasks)
  const findPlan = indexByName(plan.tasks)
  const trials = Array.from(report.trials, (trial) =>
    toSdkTrial({
      trial,
      task: deepFreeze(findTask(trial.task)),
      plan: findPlan(trial.task),
      native: !findAgent(trial.agent).harness,
      witnessed: player.executions.get(trial.id) ?? [],
    }),
  )
  return {
    id: report.id,
    name: report.name,
    status: report.status,
    partial: report.partial,
    endingReason: report.ending_reason,
    passed: trials.every(({ passed }) => passed),
    agents: report.agents.map(({ name, score, interval, pass_rate: passRate, tasks }) => ({
      name,
      score,
      interval,
      passRate,
      tasks,
    })),
    trials,
  }
}

interface Call {
  source: unknown
  caller: string | null
  sdk: object
  onFolder?(directory: string): void
}

function namesFile(source: unknown): source is string | URL {
  return typeof source === 'string' || source instanceof URL
}

async function run(
  { source, caller, sdk, onFolder }: Call,
  {
    retries,
    save,
    signal,
    home,
    ...overrides
  }: Omit<z.infer<typeof optionsSchema>, 'reuse'> & { home: string },
  reused?: StoredJob,
): Promise<Job> {
  const file = namesFile(source) ? relative('.', pathFrom(caller, source)) : null
  for (const path of sources.noteEditedData()) {
    const risk = 'Code that read it while loading still has the old content'
    process.emitWarning(`${relative('.', path)} was edited since an earlier runJob in this process. ${risk}.`)
  }
  const pull = signal ?? new AbortController().signal
  const prepared =
    file === null
      ? await prepareDefinition(source, caller, overrides, pull)
      : await prepareEval(file, overrides, sdk, { sources, pull })
  const location =
    file === null ? null : { ...locationOf(file, prepared.snapshot), reused_folder: reused?.folder }

  const halt = new AbortController()
  const cancel = (): void => halt.abort()
  const player = await openInProcessPlayer(prepared, halt.signal)
  if (signal?.aborted) cancel()
  signal?.addEventListener('abort', cancel)
  try {
    const onProgress: OpenEval['onProgress'] = (progress) =>
      progress.type === 'planned' && onFolder?.(progress.directory)
    const { plan } = prepared
    const outline = { ...termsOf(prepared), plan, snapshot: prepared.snapshot }
    for (const warning of outline.warnings) process.emitWarning(warning)
    const open = { settings: { home: resolve(home) }, player, halt, outline, onProgress }
    if (save) makeHome(open.settings.home)
    const git = save && file !== null ? await gitStateOf(file, open) : undefined
    const newJob = planStart(outline, { git, settings: { overrides, retries, max_spend_usd: null } })
    if (reused) newJob.job = reusing(newJob.job, reused)
    const reuse = reused && planReuse(reused, newJob, outline)
    const carrying = reuse && createReuseCarrier(reuse, newJob.job, player)
    const witness = witnessing(carrying?.player ?? player)
    const carrier = carrying && { ...carrying, player: witness }
    const playing = { ...open, player: witness }
    const report = await (save
      ? startLocally(playing, newJob, { location, carrier })
      : playUnsaved(playing, newJob, carrier))
    const directory = save ? jobDirectory(open.settings.home, report.id) : null
    return { ...toSdkJob(report, prepared, plan, witness), directory, ...(reuse && { reuse: reuse.summary }) }
  } finally {
    signal?.removeEventListener('abort', cancel)
    await player.close().catch((failure: unknown) => process.emitWarning(messageOf(failure)))
  }
}

export async function runInProcess(call: Call, options: object): Promise<Job> {
  const { data, error } = optionsSchema.safeParse(options)
  if (error) throw new TrialbookError('usage', `The options of runJob: ${describeIssues(error.issues)}`)
  keepSecretsOf(loadAllVariables())
  const { reuse, home = readSettings().home, ...rest } = data
  const play = (reused?: StoredJob): Promise<Job> => {
    // A definition is loaded already, and its clients have their `fetch`.
    const restoreFetch = namesFile(call.source) ? divertGlobalFetch() : undefined
    return run(call, { ...rest, home }, reused).finally(restoreFetch)
  }
  if (reuse === undefined) return play()
  if (namesFolder(reuse)) return play(await openJobFolder(reuse, process.emitWarning))
  const { withSyncedStore } = await import('@/lib/store/with-synced-store')
  const { openStoredJob } = await import('@/lib/store/rescore/open-stored-job')
  return withSyncedStore({ ...readSettings(), home: resolve(home) }, process.emitWarning, async (store) =>
    play(await openStoredJob(store, reuse)),
  )
}
