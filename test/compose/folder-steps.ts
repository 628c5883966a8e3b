import { readFileSync } from 'node:fs'
import { pinTask } from '@/lib/domain/job/pins'
import type { JobPlan, TaskPlan, TrialPlan } from '@/lib/domain/job/plan'
import type { Step } from '@/lib/domain/recorder'
import { NO_USAGE, UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import { EPISODE_SCHEMA, type EpisodeRecord } from '@/lib/domain/trial/episode'
import { createReceipt, type ExecutionResult } from '@/lib/domain/trial/execution'
import { deriveId, digestOfValue } from '@/lib/values/hash'

export const AT = '2026-01-05T10:00:00.000Z'

const agent = {
  name: 'careful',
  model: 'acme/small',
  harness: 'native',
  version: null,
  content_hash: null,
  harness_hash: null,
  simulated: true,
}

export const job: JobPlan = {
  id: deriveId('job', 'doors'),
  name: 'doors',
  tags: [],
  created_at: AT,
  origin: { kind: 'run', eval_file: 'doors.eval.ts' },
  link: null,
  benchmark: { name: 'doors', content_hash: null },
  agents: [agent],
  verifiers: [],
  attempts: 1,
}

export function planOf(index: number): { task: TaskPlan; trial: TrialPlan; step: Step } {
  const name = `门 ${index}`
  const pin = pinTask({ data: digestOfValue(name), environment: null, verifiers: null })
  const task = { name, tags: [], instructions: 'Open the door.', verifiers: [], pin }
  const trial = { id: deriveId('trl', index), agent: agent.name, task: name, attempt: 1 }
  return { task, trial, step: { type: 'plan_trials', tasks: [task], trials: [trial] } }
}

export function callRecord(sequence: number, text = 'Pushing.'): EpisodeRecord {
  return {
    schema: EPISODE_SCHEMA,
    kind: 'model.call',
    sequence,
    turn: sequence,
    started_at: AT,
    ended_at: AT,
    duration_ms: 0,
    error: null,
    model: 'small',
    messages: [{ role: 'user', content: 'Open the door.' }],
    messages_offset: sequence - 1,
    message_count: sequence,
    tools: [],
    text,
    tool_calls: [],
    finish_reason: 'stop',
    usage: UNREPORTED_CALL,
  }
}

interface ExecutionScript {
  index?: number
  executionId?: number
  replies?: string[]
  artifacts?: { path: string; content: string; role?: 'log' | 'output' }[]
  status?: ExecutionResult['status']
  retrying?: boolean
}

/** One whole execution, from `queued` to its finish. */
export function executionSteps(script: ExecutionScript = {}): Step[] {
  const { index = 0, executionId = 0, replies = ['Pushing.'], artifacts = [] } = script
  const { status = 'succeeded', retrying = false } = script
  const { task, trial } = planOf(index)
  const key = { trial_id: trial.id, execution_id: executionId }
  const result: ExecutionResult = {
    status,
    error_code: status === 'failed' ? 'rate_limited' : null,
    error_message: null,
    stop_reason: null,
    terminated: null,
    truncated: null,
    turns: replies.length,
    step_reward_total: null,
    output: { account: 123456789012345678n },
    usage: NO_USAGE,
    verifier_results: [],
  }
  const receipt = createReceipt({ job, agent, task, trial, executionId })
  const moveTo = (to): Step => ({ type: 'set_status', ...key, status: to, at: AT })
  return [
    ...['queued', 'provisioning', 'running'].map(moveTo),
    ...replies.map((text, at): Step => ({
      type: 'append_records',
      ...key,
      records: [callRecord(at + 1, text)],
    })),
    ...artifacts.map((artifact): Step => ({
      type: 'add_artifact',
      ...key,
      role: 'output',
      media_type: 'text/plain',
      ...artifact,
    })),
    moveTo('scoring'),
    { type: 'finish_execution', ...key, result, receipt, retrying },
  ]
}

/** What a list of steps says, however it is batched or repeated, and without what a folder derives. */
export function factsOf(steps: readonly Step[]): Record<string, unknown> {
  const facts: Record<string, unknown> = {}
  for (const step of steps) {
    const place = 'trial_id' in step ? `${step.trial_id}/${step.execution_id}` : ''
    if (step.type === 'plan_job') facts.job = step.job
    if (step.type === 'plan_trials') for (const trial of step.trials) facts[trial.id] = [trial, step.tasks]
    if (step.type === 'set_status' && step.status !== 'queued') facts[`${place}/${step.status}`] = step.at
    if (step.type === 'add_review') facts[step.review.id] = step.review
    if (step.type === 'finish_job') facts[`run ${step.run}`] = step
    if (step.type === 'append_records') {
      for (const record of step.records) facts[`${place}/${record.sequence}`] = record
    }
    if (step.type === 'add_artifact' && ['log', 'output'].includes(step.role)) {
      const { content } = step
      const text = typeof content === 'string' ? content : readFileSync(content.file, 'utf8')
      facts[`${place}/artifact/${step.path}`] ??= [step.role, text]
    }
    if (step.type === 'finish_execution') {
      facts[place] = { ...step, receipt: { ...step.receipt, artifact_hashes: {} } }
    }
  }
  return facts
}
