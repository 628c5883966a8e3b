import {
  type EpisodeRecord,
  type ModelCallRecord,
  type StepRecord,
  usageOfRecords,
} from '@/lib/domain/episode'
import type { Receipt } from '@/lib/domain/execution'
import { toArgumentsObject } from '../tool-arguments'
import { textOf } from './content'

type Fields = Record<string, unknown>

interface WrittenStep extends Fields {
  source: 'system' | 'user' | 'agent'
  message: string
  tool_calls?: { tool_call_id: string; function_name: string; arguments: Fields }[]
  observation?: { results: { source_call_id?: string; content: string; extra?: Fields }[] }
}

export interface AtifSubject {
  records: readonly EpisodeRecord[]
  receipt: Receipt
  agentVersion: string | null
}

const SOURCES = new Map<string, WrittenStep['source']>([
  ['system', 'system'],
  ['developer', 'system'],
  ['user', 'user'],
])

/** The fields that have a value, or nothing when none has. */
function known(fields: Fields): Fields | undefined {
  const entries = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined)
  return entries.length > 0 ? Object.fromEntries(entries) : undefined
}

function promptStep(role: string, content: unknown, { started_at }: EpisodeRecord): WrittenStep[] {
  const source = SOURCES.get(role)
  return source ? [{ timestamp: started_at ?? undefined, source, message: textOf(content) }] : []
}

function replyStep(call: ModelCallRecord): WrittenStep {
  const { usage, reasoning, error, duration_ms } = call
  const toolCalls = call.tool_calls.map(({ id, function: called }, index) => ({
    tool_call_id: id || `call-${call.sequence}-${index}`,
    function_name: called.name,
    arguments: toArgumentsObject(called.arguments),
  }))
  return {
    ...known({ timestamp: call.started_at, model_name: call.model, reasoning_content: reasoning }),
    source: 'agent',
    message: call.text,
    tool_calls: toolCalls.length > 0 ? toolCalls : undefined,
    metrics: known({
      prompt_tokens: usage.input_tokens,
      completion_tokens: usage.output_tokens,
      cached_tokens: usage.cached_input_tokens,
      cost_usd: usage.cost_usd,
      extra: known({ reasoning_tokens: usage.reasoning_tokens, duration_ms }),
    }),
    llm_call_count: 1,
    extra: known({ error }),
  }
}

/** For an action that no model asked for. */
function actionStep({ started_at, sequence, action, arguments: given }: StepRecord): WrittenStep {
  return {
    timestamp: started_at ?? undefined,
    source: 'agent',
    message: '',
    tool_calls: [{ tool_call_id: `step-${sequence}`, function_name: action, arguments: given }],
    llm_call_count: 0,
  }
}

function addResult(step: WrittenStep, record: StepRecord): void {
  const { action, error, duration_ms } = record
  const { results } = (step.observation ??= { results: [] })
  const unanswered = (step.tool_calls ?? []).filter(
    (call) => !results.some((result) => result.source_call_id === call.tool_call_id),
  )
  const answered =
    unanswered.find((call) => call.tool_call_id === record.tool_call_id) ??
    unanswered.find((call) => call.function_name === action)
  results.push({
    source_call_id: answered?.tool_call_id,
    content: textOf(record.observation ?? known({ error })),
    extra: known({ action, error, duration_ms }),
  })
}

function toSteps(records: readonly EpisodeRecord[]): WrittenStep[] {
  const steps: WrittenStep[] = []
  const byTurn = new Map<string, WrittenStep>()
  const turnOf = ({ turn, parent }: EpisodeRecord): string => `${turn}/${parent}`
  const add = (step: WrittenStep, record: EpisodeRecord): WrittenStep => {
    steps.push(step)
    if (record.turn !== null) byTurn.set(turnOf(record), step)
    return step
  }
  let messagesSeen = 0
  for (const record of records) {
    if (record.kind === 'message') steps.push(...promptStep(record.role, record.content, record))
    if (record.kind === 'environment.step') {
      addResult(byTurn.get(turnOf(record)) ?? add(actionStep(record), record), record)
    }
    if (record.kind !== 'model.call') continue
    // A reconstructed request only repeats the message records before it.
    const firstUnseen = Math.max(0, messagesSeen - record.messages_offset)
    const unseen = record.reconstructed ? [] : record.messages.slice(firstUnseen)
    for (const { role, content } of unseen) steps.push(...promptStep(role, content, record))
    messagesSeen = Math.max(messagesSeen, record.message_count)
    add(replyStep(record), record)
  }
  return steps
}

/** An episode as ATIF 1.7, or null when it has no step, which ATIF does not allow. Rewards and scores stay out. */
export function toAtif({ records, receipt, agentVersion }: AtifSubject): Fields | null {
  const steps = toSteps(records)
  if (steps.length === 0) return null
  const { job_id, trial_id, execution_id } = receipt
  const usage = usageOfRecords(records)
  return {
    schema_version: 'ATIF-v1.7',
    session_id: trial_id,
    trajectory_id: `${job_id}:${trial_id}:${execution_id}`,
    agent: known({
      name: receipt.agent_name,
      version: agentVersion ?? 'unknown',
      model_name: receipt.model.requested,
    }),
    steps: steps.map((step, index) => ({ step_id: index + 1, ...step })),
    final_metrics: known({
      total_prompt_tokens: usage.input_tokens,
      total_completion_tokens: usage.output_tokens,
      total_cached_tokens: usage.cached_input_tokens,
      total_cost_usd: usage.cost_usd,
      total_steps: steps.length,
      extra: {
        llm_calls: usage.calls,
        calls_missing_tokens: usage.calls_missing_tokens,
        calls_missing_cost: usage.calls_missing_cost,
      },
    }),
    extra: { trialbook: { job_id, trial_id, execution_id, task: receipt.task_pin.name } },
  }
}
