import { relative, resolve } from 'node:path'
import { z } from 'zod'
import { messageOf, TrialbookError } from '@/lib/domain/errors'
import { recordAll } from '@/lib/domain/recorder'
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
import { keepSecretsOf } from '@/lib/runner/models/keys'
import { SourceFiles } from '@/lib/runner/pins/source-file'
import { type EvalPlan, indexByName } from '@/lib/runner/plan'
import { loadAllVariables } from '@/lib/system/env-file'
import { makeHome } from '@/lib/system/home'
import { jobDirectory, readSettings } from '@/lib/system/settings'
import { pathFrom } from '../caller'
import type { Job } from '../job'
import { toSdkTrial } from './sdk-trial'
import { openInProcessPlayer, type InProcessPlayer } from './in-process-player'

const optionsSchema = z.strictObject({
  ...overridesSchema.shape,
  retries: z.int().nonnegative().default(DEFAULT_RETRIES),
  save: z.boolean().default(true),
  home: z.string().optional(),
  signal: z.instanceof(AbortSignal).optional(),
})

/** A process loads each module once, so pins go by the bytes that it first saw, whatever was edited since. */
const sources = new SourceFiles()

async function playUnsaved(
  { outline, player, halt }: OpenEval,
  { job, tasks, settings }: NewJob,
): Promise<JobReport> {
  const { concurrency } = outline
  const { retries } = settings
  const recorder = new JobTally()
  await recordAll(recorder, planSteps(job, tasks.values()))
  const trials = recorder.trials.values()
  await conductRun({ run: 0, job, tasks, trials, player, recorder, concurrency, retries, halt })
  return recorder.report()
}

function toSdkJob(
  report: JobReport,
  { resolved }: PreparedEval,
  plan: EvalPlan,
  player: InProcessPlayer,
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

export async function runInProcess(
  { source, caller, sdk }: { source: unknown; caller: string | null; sdk: object },
  options: object,
  onFolder?: (directory: string) => void,
): Promise<Job> {
  const { data, error } = optionsSchema.safeParse(options)
  if (error) throw new TrialbookError('usage', `The options of runJob: ${describeIssues(error.issues)}`)
  keepSecretsOf(loadAllVariables())
  const { retries, save, signal, home = readSettings().home, ...overrides } = data
  const file =
    typeof source === 'string' || source instanceof URL ? relative('.', pathFrom(caller, source)) : null
  const prepared =
    file === null
      ? prepareDefinition(source, caller, overrides)
      : await prepareEval(file, overrides, sdk, sources)
  const location = file === null ? null : locationOf(file, prepared.snapshot)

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
    const report = await (save ? startLocally(open, newJob, { location }) : playUnsaved(open, newJob))
    const directory = save ? jobDirectory(open.settings.home, report.id) : null
    return { ...toSdkJob(report, prepared, plan, player), directory }
  } finally {
    signal?.removeEventListener('abort', cancel)
    await player.close().catch((failure: unknown) => process.emitWarning(messageOf(failure)))
  }
}
