import { pinBenchmark, pinTask } from '@/lib/domain/job/pins'
import type { AgentPlan, JobPlan, TaskPin, TaskPlan } from '@/lib/domain/job/plan'
import type { JobEnding } from '@/lib/domain/job/status'
import type { Step } from '@/lib/domain/recorder'
import { countOf } from '@/lib/values/format'
import { deriveId, digestOfValue } from '@/lib/values/hash'
import { checkShape, invalidAt } from '../files/parse'
import { executionSteps, withOnlyFirstScoring } from '../import/execution-steps'
import { type ImportedRun, orWarn, type Warn } from '../import/import-format'
import { KeyMask, KEYS_MASKED } from '../import/key-mask'
import { asMetadata, tagsOf } from '../import/metadata'
import type { StoredLog } from './containers'
import { readExecutions } from './executions'
import { type Header, headerSchema } from './header'
import { headlineOf } from './headline'
import { maskKeys, originalArtifact } from './originals'
import type { Sample } from './sample'
import { declaredScorers, defineVerifier, isMockModel } from './scores'
import { LEFT_OUT, readSample, type Survey, surveyLog } from './survey'
import { describeTask } from './task'

const ENDINGS = new Map<string, JobEnding>([
  ['success', 'completed'],
  ['cancelled', 'cancelled'],
  ['error', 'stopped'],
])

function planAgent({ eval: spec, plan }: Header): AgentPlan {
  return {
    name: spec.model,
    model: spec.model,
    harness: spec.solver ?? (plan?.steps.map(({ solver }) => solver).join(', ') || null),
    version: null,
    content_hash: digestOfValue({ model: spec.model, plan, config: spec.model_generate_config }),
    harness_hash: plan && digestOfValue(plan.steps),
    simulated: isMockModel(spec.model),
  }
}

/** By Task name. Nothing of the model enters a pin, so logs of different models compare. */
function pinTasks(header: Header, survey: Survey): Map<string, TaskPin> {
  const declared = declaredScorers(header)
  const scorers = declared.size > 0 ? [...declared] : [...survey.scorers.keys()].map((name) => [name, {}])
  const verifiers = digestOfValue(Object.fromEntries(scorers))
  const firstEpochLast = survey.samples.toReversed()
  return new Map(
    firstEpochLast.map(({ task, data }) => [task, pinTask({ data, environment: null, verifiers })]),
  )
}

/** A task retry shares its `task_id` with the log that failed, and scoring again changes only the scorers. */
function jobIdOf({ eval: { task, model, task_id, run_id, created, scorers } }: Header): string {
  return deriveId('job', { inspect: [task, model, task_id, run_id, created, scorers] })
}

export function readInspectLog(log: StoredLog, source: string, warn: Warn): ImportedRun {
  const mask = new KeyMask()
  const header = checkShape(headerSchema, maskKeys(log.header.value, mask), () => log.place)
  const survey = surveyLog(log, header, mask, warn)
  if (survey.samples.length === 0 && log.samples.length > 0) {
    throw invalidAt(log.place, 'this Inspect log has no sample that can be read. The warnings say why.')
  }
  if (mask.hasMasked) warn(`${log.place}: ${KEYS_MASKED}`)
  if (survey.invalidated > 0)
    warn(
      `${log.place}: Inspect has invalidated ${countOf(survey.invalidated, 'sample')}, left out of the score here.`,
    )

  const agent = planAgent(header)
  const pins = pinTasks(header, survey)
  const defined = [...survey.scorers].map(([name, traits]) => defineVerifier(name, traits, header))
  const verifiers = survey.hasOtherScale ? withOnlyFirstScoring(defined) : defined
  const hashes = [...pins.values()].map(({ content_hash }) => content_hash)
  const job: JobPlan = {
    id: jobIdOf(header),
    name: `${agent.name} on ${header.eval.task}`,
    tags: header.eval.tags ?? [],
    created_at: header.eval.created,
    origin: {
      kind: 'import',
      format: 'Inspect',
      source,
      headline: headlineOf(header, survey),
      ...asMetadata({ ...header.eval.metadata, task_args: header.eval.task_args }),
    },
    link: null,
    benchmark: { name: header.eval.task, content_hash: hashes.length > 0 ? pinBenchmark(hashes) : null },
    agents: [agent],
    verifiers,
    attempts: survey.samples.reduce(
      (most, { epoch }) => Math.max(most, epoch),
      header.eval.config?.epochs || 1,
    ),
  }

  function planTask(name: string, pin: TaskPin, sample: Sample): TaskPlan {
    const { metadata } = maskKeys({ metadata: sample.metadata ?? {} }, mask)
    const described = mask.scrub(describeTask(sample))
    return {
      name,
      tags: tagsOf(metadata),
      ...described,
      metadata,
      verifiers: verifiers.map((each) => each.name),
      pin,
    }
  }

  function* steps(): Generator<Step> {
    let task: TaskPlan | undefined
    for (const [index, { stored, task: name, epoch }] of survey.samples.entries()) {
      const read = orWarn(warn, LEFT_OUT, () => readSample(stored, header))
      const pin = pins.get(name)
      if (!read || !pin) continue
      if (task?.name !== name) task = planTask(name, pin, read.sample)
      const trial = {
        id: deriveId('trl', { job: job.id, name, epoch }),
        agent: agent.name,
        task: name,
        attempt: epoch,
      }
      yield { type: 'plan_trials', tasks: [task], trials: [trial] }
      const originals = [originalArtifact('sample.json', read.document, mask)]
      if (index === 0) originals.push(originalArtifact('job/header.json', log.header, mask))
      for (const [executionId, execution] of readExecutions(read.sample, {
        verifiers,
        header,
        originals,
        mask,
      }).entries()) {
        yield* executionSteps({ job, agent, task, trial, executionId }, execution)
      }
    }
  }

  return {
    job,
    steps: steps(),
    ending: ENDINGS.get(header.status) ?? 'interrupted',
    finishedAt: header.stats?.completed_at ?? null,
    reason: mask.scrub(header.error?.message),
    keys: mask.keys,
  }
}
