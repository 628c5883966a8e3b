import { pinTask } from '@/lib/domain/job/pins'
import type { JobPlan, TaskPlan, VerifierDefinition } from '@/lib/domain/job/plan'
import type { JobEnding } from '@/lib/domain/job/status'
import type { Step } from '@/lib/domain/recorder'
import { statusAfterScoring } from '@/lib/domain/scoring/assessment'
import { scoredResult, unscoredResult } from '@/lib/domain/scoring/verifier-result'
import { UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import { EPISODE_SCHEMA, type EpisodeRecord, usageOfRecords } from '@/lib/domain/trial/episode'
import { createReceipt, type ExecutionResult, type FailureCode } from '@/lib/domain/trial/execution'
import { deriveId, digestOfValue } from '@/lib/values/hash'

export const CHECK: VerifierDefinition = {
  name: 'check',
  kind: 'deterministic',
  content_hash: digestOfValue('check'),
  weight: 1,
  minimum: 1,
  instructions: '',
  criteria: [],
}

export const PERSON: VerifierDefinition = {
  name: 'person',
  kind: 'human',
  content_hash: digestOfValue('person'),
  weight: 1,
  minimum: null,
  instructions: 'Grade the answer.',
  criteria: [{ name: 'quality', description: 'How good it is', weight: 1, min_score: 1, max_score: 5 }],
}

export interface ComposedExecution {
  /** What `check` gives, unless the execution fails. */
  score?: number
  error?: FailureCode
  /** Of its one model call. Null is unreported. */
  cost?: number | null
  ms?: number
  text?: string
  /** It has no transcript, as an imported one may not. */
  unrecorded?: boolean
}

export interface ComposedTrial extends ComposedExecution {
  agent?: string
  task: string
  /** Failed executions before the one described. */
  retries?: ComposedExecution[]
  /** The Task also has the human Verifier. */
  reviewed?: boolean
  /** Of the Task. */
  tags?: string[]
  /** Changes the Task's pin. */
  taskVersion?: string
  /** Planned, but never started. */
  unstarted?: boolean
}

const START = Date.parse('2026-03-01T10:00:00Z')
const at = (ms: number) => new Date(START + ms).toISOString()

function modelCall({ cost = 0.01, text = 'An answer.' }: ComposedExecution): EpisodeRecord {
  return {
    schema: EPISODE_SCHEMA,
    kind: 'model.call',
    sequence: 1,
    turn: 1,
    started_at: at(0),
    ended_at: at(1),
    duration_ms: 1,
    error: null,
    model: 'test/model',
    messages: [{ role: 'user', content: 'A question.' }],
    messages_offset: 0,
    message_count: 1,
    tools: [],
    text,
    tool_calls: [],
    finish_reason: 'stop',
    usage: { ...UNREPORTED_CALL, input_tokens: 100, output_tokens: 10, cost_usd: cost },
  }
}

function resultOf(execution: ComposedExecution, reviewed: boolean): ExecutionResult {
  const { error, score = 1 } = execution
  const verifier_results = error
    ? []
    : [scoredResult(CHECK, score), ...(reviewed ? [unscoredResult(PERSON, 'awaiting_review')] : [])]
  return {
    ...statusAfterScoring(verifier_results),
    ...(error && { status: 'failed', error_code: error, error_message: `It met ${error}.` }),
    stop_reason: error ? 'error' : 'agent_response',
    terminated: false,
    truncated: false,
    turns: 1,
    step_reward_total: null,
    output: execution.text ?? 'An answer.',
    usage: usageOfRecords([modelCall(execution)]),
    verifier_results,
  }
}

function planTask({ task: name, reviewed, tags = [], taskVersion = '' }: ComposedTrial): TaskPlan {
  const pin = pinTask({
    data: digestOfValue([name, taskVersion]),
    environment: null,
    verifiers: digestOfValue('all'),
  })
  return {
    name,
    tags,
    instructions: `Do ${name}.`,
    verifiers: reviewed ? ['check', 'person'] : ['check'],
    pin,
  }
}

/** The steps of a whole Job. Its id follows from its name, and attempts are numbered in the order given. */
export function composeJob(name: string, composed: ComposedTrial[], ending: JobEnding | null = 'completed') {
  const id = deriveId('job', name)
  const trials = composed.map(({ agent = 'agent', task }, index) => {
    const attempt = composed
      .slice(0, index + 1)
      .filter((t) => (t.agent ?? 'agent') === agent && t.task === task).length
    return { id: deriveId('trl', [id, index]), agent, task, attempt }
  })
  const job: JobPlan = {
    id,
    name,
    tags: [],
    created_at: at(0),
    origin: { kind: 'run', eval_file: 'test.eval.ts' },
    link: null,
    benchmark: { name: 'test', content_hash: null },
    agents: [...new Set(trials.map((trial) => trial.agent))].map((agent) => ({
      name: agent,
      model: 'test/model',
      harness: 'native',
      version: null,
      content_hash: digestOfValue(agent),
      harness_hash: null,
      simulated: false,
    })),
    verifiers: [CHECK, PERSON],
    attempts: Math.max(...trials.map((trial) => trial.attempt)),
  }
  const tasks = new Map(composed.map((trial) => [trial.task, planTask(trial)]))
  const steps: Step[] = [
    { type: 'plan_job', job },
    { type: 'plan_trials', tasks: [...tasks.values()], trials },
  ]
  composed.forEach((described, index) => {
    if (described.unstarted) return
    const trial = trials[index]!
    const executions = [...(described.retries ?? []), described]
    executions.forEach((execution, execution_id) => {
      const key = { trial_id: trial.id, execution_id }
      const agent = job.agents.find(({ name }) => name === trial.agent)!
      const times = { started_at: at(0), completed_at: at(execution.ms ?? 1000) }
      const receipt = createReceipt({
        job,
        agent,
        task: tasks.get(trial.task)!,
        trial,
        executionId: execution_id,
      })
      for (const status of ['queued', 'provisioning', 'running'] as const)
        steps.push({ type: 'set_status', ...key, status, at: at(0) })
      if (!execution.unrecorded)
        steps.push({ type: 'append_records', ...key, records: [modelCall(execution)] })
      steps.push({
        type: 'add_artifact',
        ...key,
        path: 'answer.txt',
        role: 'output',
        media_type: 'text/plain',
        content: execution.text ?? 'An answer.',
      })
      if (!execution.error) steps.push({ type: 'set_status', ...key, status: 'scoring', at: at(0) })
      steps.push({
        type: 'finish_execution',
        ...key,
        result: resultOf(execution, described.reviewed ?? false),
        receipt: { ...receipt, ...times, phases: [{ name: 'agent_execution', ...times }] },
        retrying: execution_id < executions.length - 1,
      })
    })
  })
  if (ending) steps.push({ type: 'finish_job', run: 0, at: at(60_000), ending, reason: null })
  return { id, job, trials, steps }
}
