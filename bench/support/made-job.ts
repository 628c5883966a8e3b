import { pinTask } from '@/lib/domain/job/pins'
import type { JobPlan, TaskPlan, TrialPlan, VerifierDefinition } from '@/lib/domain/job/plan'
import type { Step } from '@/lib/domain/recorder'
import { statusAfterScoring } from '@/lib/domain/scoring/assessment'
import { scoredResult, unscoredResult } from '@/lib/domain/scoring/verifier-result'
import { type EpisodeRecord, usageOfRecords } from '@/lib/domain/trial/episode'
import { createReceipt, type ExecutionResult } from '@/lib/domain/trial/execution'
import { planSteps } from '@/lib/runner/conduct-run'
import { planTrials } from '@/lib/runner/plan'
import { failedWith } from '@/lib/runner/player'
import { seededIntegers } from '@/lib/stats/random'
import { deriveId, digestOfValue } from '@/lib/values/hash'
import { CHECK, PERSON } from '@/test/compose/job'
import { makeEpisode, sentence } from './made-episode'

/** A Job of simulated Agents. Jobs of one size have the same Tasks, and so can be compared. */
export interface JobShape {
  name: string
  trials: number
  /** In each Trial. */
  records: number
  /** Two unless given. */
  agents?: number
  /** One unless given. */
  checks?: number
  /** Its answers and the feedback on them differ from Trial to Trial, as a model's do. */
  varied?: boolean
}

export const USUAL_JOB: JobShape = { name: 'usual', trials: 10_000, records: 4 }

/** One transcript in a hundred holds it. */
export const RARE_WORD = 'quince'

const AGENTS = ['first', 'second']
const START = Date.parse('2026-03-01T10:00:00Z')
const RECORDS_PER_STEP = 1_000
const SHARES = { passed: 0.7, error: 0.02, reviewed: 0.02, rare: 0.01 }

const at = (ms: number): string => new Date(START + ms).toISOString()

export function jobsOf(name: string, count: number, trials: number): JobShape[] {
  return Array.from({ length: count }, (_, index) => ({ ...USUAL_JOB, name: `${name}-${index}`, trials }))
}

export function jobIdOf({ name }: JobShape): string {
  return deriveId('job', name)
}

function checksOf({ checks = 1 }: JobShape): VerifierDefinition[] {
  const others = Array.from({ length: checks - 1 }, (_, index) => `check-${index + 2}`)
  return [CHECK, ...others.map((name) => ({ ...CHECK, name, content_hash: digestOfValue(name) }))]
}

function planOf(shape: JobShape): JobPlan {
  const names = Array.from({ length: shape.agents ?? 2 }, (_, index) => AGENTS[index] ?? `agent-${index + 1}`)
  const agents = names.map((name) => ({
    name,
    model: 'simulated/model',
    harness: 'native',
    version: null,
    content_hash: digestOfValue(name),
    harness_hash: null,
    simulated: true,
  }))
  return {
    id: jobIdOf(shape),
    name: shape.name,
    tags: [],
    created_at: at(0),
    origin: { kind: 'run', eval_file: 'bench.eval.ts' },
    link: null,
    benchmark: { name: 'bench', content_hash: null },
    agents,
    verifiers: [...checksOf(shape), PERSON],
    attempts: 1,
  }
}

function taskAt(shape: JobShape, index: number): TaskPlan {
  const name = `task-${index}`
  const isReviewed = (index + 1) % (1 / SHARES.reviewed) === 0
  const verifiers = [...checksOf(shape), ...(isReviewed ? [PERSON] : [])].map(({ name }) => name)
  const pin = pinTask({ data: digestOfValue(name), environment: null, verifiers: digestOfValue(verifiers) })
  return { name, tags: [`group-${index % 10}`], instructions: `Settle case ${index}.`, verifiers, pin }
}

export function firstTrialIdOf(shape: JobShape): string {
  const [trial] = planTrials(planOf(shape), [taskAt(shape, 0)])
  return trial!.id
}

function feedbackOn(random: () => number): string {
  const kinds = [
    `Expected order ${Math.floor(random() * 1e5)}, and got "${sentence(random, 3)}"`,
    `The reply says ${sentence(random, 12)}`,
    sentence(random, 20),
  ]
  return kinds[Math.floor(random() * kinds.length)]!
}

function resultOf(
  { shape, job, task }: Subject,
  records: EpisodeRecord[],
  random: () => number,
): ExecutionResult {
  const luck = random()
  const episode = {
    terminated: false,
    truncated: false,
    turns: Math.ceil(records.length / 2),
    step_reward_total: null,
    output: shape.varied ? sentence(random, 80) : 'Settled.',
    usage: usageOfRecords(records),
  }
  if (luck > 1 - SHARES.error) {
    return {
      ...episode,
      ...failedWith('provider_unavailable', 'The provider answered 503.'),
      verifier_results: [],
    }
  }
  const verifier_results = job.verifiers
    .slice(0, -1)
    .map((check, index) => scoredResult(check, Number(luck < SHARES.passed + index / 100)))
    .map((result) => (shape.varied && !result.passed ? { ...result, feedback: feedbackOn(random) } : result))
  if (task.verifiers.includes(PERSON.name)) verifier_results.push(unscoredResult(PERSON, 'awaiting_review'))
  return {
    ...episode,
    ...statusAfterScoring(verifier_results),
    stop_reason: 'agent_response',
    verifier_results,
  }
}

interface Subject {
  shape: JobShape
  job: JobPlan
  task: TaskPlan
  trial: TrialPlan
}

function* playTrial(subject: Subject, random: () => number): Generator<Step> {
  const { job, trial } = subject
  const length = subject.shape.records
  const key = { trial_id: trial.id, execution_id: 0 }
  const records = makeEpisode({ length, random, closing: random() < SHARES.rare ? RARE_WORD : '' })
  const result = resultOf(subject, records, random)
  for (const status of ['queued', 'provisioning', 'running'] as const) {
    yield { type: 'set_status', ...key, status, at: at(0) }
  }
  for (let start = 0; start < length; start += RECORDS_PER_STEP) {
    yield { type: 'append_records', ...key, records: records.slice(start, start + RECORDS_PER_STEP) }
  }
  if (!result.error_code) yield { type: 'set_status', ...key, status: 'scoring', at: at(0) }
  const times = { started_at: at(0), completed_at: at(500 + Math.floor(random() * 4_000)) }
  const agent = job.agents.find(({ name }) => name === trial.agent)!
  const receipt = { ...createReceipt({ ...subject, agent, executionId: 0 }), ...times }
  receipt.phases = [{ name: 'agent_execution', ...times }]
  yield { type: 'finish_execution', ...key, result, receipt, retrying: false }
}

/** The same for the same shape, and made as they are taken. */
export function* stepsOf(shape: JobShape): Generator<Step> {
  const job = planOf(shape)
  const integers = seededIntegers(Number.parseInt(job.id.slice(-8), 16))
  const random = (): number => integers() / 2 ** 32
  const tasks = Array.from({ length: Math.ceil(shape.trials / job.agents.length) }, (_, index) =>
    taskAt(shape, index),
  )
  yield* planSteps(job, tasks)
  for (const task of tasks) {
    for (const trial of planTrials(job, [task])) yield* playTrial({ shape, job, task, trial }, random)
  }
  yield { type: 'finish_job', run: 0, at: at(60_000), ending: 'completed', reason: null }
}
