import { z } from 'zod'
import type { AgentPlan, JobPlan, TrialPlan } from '@/lib/domain/job/plan'
import type { JobEnding } from '@/lib/domain/job/status'
import type { Step } from '@/lib/domain/recorder'
import { formatCount } from '@/lib/values/format'
import { deriveId } from '@/lib/values/hash'
import { stringifyJson } from '@/lib/values/json'
import { idSchema } from '@/lib/values/scalars'
import { checkShape, invalidAt } from '../files/parse'
import type { SourceFolder } from '../files/source-folder'
import type { ImportedArtifact } from '../import/execution-steps'
import type { ImportedRun, Warn } from '../import/import-format'
import { KeyMask, KEYS_MASKED } from '../import/key-mask'
import { keepFiles } from './artifacts'
import {
  CONFIG_FILE,
  configSchema,
  EVENTS_FILE,
  type JobResult,
  type Lock,
  LOCK_FILE,
  lockSchema,
  RESULT_FILE,
  RUN_FILE,
  runSchema,
} from './documents'
import { headlineOf } from './headline'
import { readHistory, readJobResult } from './history'
import { maskConfig } from './mask-config'
import { readOptional } from './optional-file'
import { planOf } from './plan'
import { type JobLookup, planTrial, surveyTrials } from './survey'
import { trialSteps } from './trial'

const MAX_PLANNED_TRIALS = 1_000_000

/** A receipt names its Agent only by digest. */
function findAgent(agents: AgentPlan[], lock: Lock, summary: JobResult | null): JobLookup['agentOf'] {
  return (digest) => {
    const name = summary?.aggregates.find(({ agent_digest }) => agent_digest === digest)?.agent_name
    return (
      agents[lock.agent_digests.indexOf(digest)] ??
      agents.find((agent) => agent.name === name) ??
      (agents.length === 1 ? agents[0] : undefined)
    )
  }
}

function everyTrialOf(lookup: JobLookup, attempts: number, folder: SourceFolder): TrialPlan[] {
  if (lookup.agents.length * lookup.tasks.length * attempts > MAX_PLANNED_TRIALS) {
    const limit = formatCount(MAX_PLANNED_TRIALS)
    throw invalidAt(folder.placeOf(CONFIG_FILE), `it plans more than the limit of ${limit} Trials.`)
  }
  return lookup.agents.flatMap((agent) =>
    lookup.tasks.flatMap((task) =>
      Array.from({ length: attempts }, (_, index) => planTrial(lookup, agent, task, index + 1).trial),
    ),
  )
}

function endingOf(folder: SourceFolder, summary: JobResult | null): JobEnding {
  if (summary?.stopped) return 'stopped'
  const wasCancelled =
    summary?.status === 'cancelled' || (summary?.status === 'failed' && folder.find('cancel'))
  return wasCancelled ? 'cancelled' : 'completed'
}

export function readPluralJob(folder: SourceFolder, warn: Warn): ImportedRun {
  const mask = new KeyMask()
  const original = folder.readJson(CONFIG_FILE, z.unknown())
  const masked = mask.scrub(maskConfig(original, mask))
  const config = checkShape(configSchema, masked, () => folder.placeOf(CONFIG_FILE))
  if (mask.hasMasked) warn(`${folder.placeOf(CONFIG_FILE)}: ${KEYS_MASKED}`)
  const lock = folder.readJson(LOCK_FILE, lockSchema)
  const history = readHistory(folder, warn)
  const summary = readJobResult(folder, warn)
  const jobFinished = folder.find(RESULT_FILE) !== null && !history.isReopened

  // Without a run_id, Plural gives every run of the same settings the same id.
  const isUnique = config.run_id !== null && idSchema.safeParse(lock.job_id).success
  const id = isUnique ? lock.job_id : deriveId('job', [lock.job_id, config.run_id ?? history.startedAt])
  const plan = planOf(config, lock)
  const lookup = { ...plan, jobId: id, agentOf: findAgent(plan.agents, lock, summary) }
  const survey = surveyTrials(folder, lookup, warn)
  if (plan.tasks.length === 0 || (jobFinished && survey.trials.length === 0)) {
    throw invalidAt(folder.placeOf('.'), 'this Plural job has no Trial that can be read.')
  }
  const unfinished = jobFinished ? [] : everyTrialOf(lookup, config.attempts, folder)
  const plannedCount = plan.agents.length * plan.tasks.length * config.attempts
  if (jobFinished && survey.trials.length < plannedCount) {
    warn(
      `${folder.placeOf('.')}: Plural planned ${plannedCount} Trials, and ${survey.trials.length} came in.`,
    )
  }

  const headline = (jobFinished ? (summary?.aggregates ?? []) : []).flatMap((aggregate) =>
    headlineOf(aggregate, lookup.agentOf(aggregate.agent_digest)?.name ?? aggregate.agent_name),
  )
  const job: JobPlan = {
    id,
    name: plan.benchmark.name,
    tags: [],
    created_at:
      readOptional(folder, RUN_FILE, runSchema, warn)?.created_at ?? history.startedAt ?? survey.startedAt,
    origin: { kind: 'import', format: 'Plural', source: folder.name, headline },
    link: null,
    benchmark: plan.benchmark,
    agents: plan.agents,
    verifiers: plan.verifiers,
    attempts: config.attempts,
  }
  const ending = jobFinished ? endingOf(folder, summary) : 'interrupted'
  const finishedAt = jobFinished ? (history.completedAt ?? survey.completedAt) : null

  /** The first Trial keeps the settings, and the last the files that are only whole at the end. */
  function* jobFilesFor(index: number): Generator<ImportedArtifact> {
    const paths = [
      ...(index === 0 ? [CONFIG_FILE, LOCK_FILE, RUN_FILE] : []),
      ...(jobFinished && index === survey.trials.length - 1 ? [RESULT_FILE, EVENTS_FILE] : []),
    ]
    for (const file of keepFiles(folder, paths, { mask, warn })) {
      const wasMasked = file.path === CONFIG_FILE && stringifyJson(masked) !== stringifyJson(original)
      yield {
        ...file,
        path: `job/${file.path}`,
        ...(wasMasked && { content: `${stringifyJson(masked, 2)}\n` }),
      }
    }
  }

  async function* steps(): AsyncGenerator<Step> {
    const run = survey.resumes
    // Only a new run reopens a Job that an earlier import saw end.
    if (run > 0)
      yield { type: 'heartbeat', run, at: survey.completedAt ?? new Date().toISOString(), runner: null }
    const trials = new Map(
      [...unfinished, ...survey.trials.map(({ trial }) => trial)].map((each) => [each.id, each]),
    )
    yield { type: 'plan_trials', tasks: plan.tasks.map((task) => task.plan), trials: [...trials.values()] }
    for (const [index, found] of survey.trials.entries()) {
      yield* trialSteps(found, { job, history, jobFinished, jobFiles: jobFilesFor(index), mask, warn })
    }
    yield {
      type: 'finish_job',
      run,
      at: finishedAt,
      ending,
      reason: (jobFinished && summary?.stopped) || null,
    }
  }

  return { job, steps: steps(), ending, finishedAt, keys: mask.keys }
}
