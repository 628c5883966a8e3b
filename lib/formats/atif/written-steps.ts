import mime from 'mime'
import type { EpisodeRecord, Message, ModelCallRecord, StepRecord } from '@/lib/domain/trial/episode'
import { FreshMessages } from '@/lib/domain/trial/fresh-messages'
import { isPlainObject } from '@/lib/values/json'
import { toArgumentsObject } from '@/lib/domain/trial/tool-arguments'
import { textOf } from '@/lib/wire/content'

export type Fields = Record<string, unknown>

interface WrittenStep extends Fields {
  source: 'system' | 'user' | 'agent'
  message: WrittenContent
  tool_calls?: { tool_call_id: string; function_name: string; arguments: Fields }[]
  observation?: { results: ({ source_call_id?: string } & Fields)[] }
}

const SOURCES = new Map<string, WrittenStep['source']>([
  ['system', 'system'],
  ['developer', 'system'],
  ['user', 'user'],
])

const IMAGE_TYPES = ['image/jpeg', 'image/png', 'image/gif', 'image/webp']

type WrittenPart =
  { type: 'text'; text: string } | { type: 'image'; source: { media_type: string; path: string } }
type WrittenContent = string | WrittenPart[]

function toPart(part: unknown): WrittenPart {
  const path = isPlainObject(part) && part.type === 'image' ? part.artifact : null
  const media_type = IMAGE_TYPES.find((type) => typeof path === 'string' && type === mime.getType(path))
  if (media_type) return { type: 'image', source: { media_type, path: String(path) } }
  return { type: 'text', text: isPlainObject(part) && part.type === 'text' ? textOf([part]) : textOf(part) }
}

/** Text, unless it holds an image of a kind that ATIF allows. An image's path is its artifact's. */
function toWrittenContent(content: unknown): WrittenContent {
  const parts = Array.isArray(content) ? content.map(toPart) : []
  return parts.some(({ type }) => type === 'image') ? parts : textOf(content)
}

/** The fields that have a value, or nothing when none has. */
export function known(fields: Fields): Fields | undefined {
  const entries = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined)
  return entries.length > 0 ? Object.fromEntries(entries) : undefined
}

function promptStep(role: string, content: unknown, { started_at }: EpisodeRecord): WrittenStep {
  const source = SOURCES.get(role)
  const step = {
    timestamp: started_at ?? undefined,
    source: source ?? 'system',
    message: toWrittenContent(content),
  }
  return source ? step : { ...step, extra: { role } }
}

function replyStep(call: ModelCallRecord): WrittenStep {
  const { usage, reasoning, error, duration_ms } = call
  const toolCalls = call.tool_calls.map(({ id, function: called }, index) => ({
    tool_call_id: id || `call-${call.sequence}-${index}`,
    function_name: called.name,
    arguments: toArgumentsObject(called.arguments),
  }))
  return {
    timestamp: call.started_at ?? undefined,
    ...known({ model_name: call.model, reasoning_content: reasoning }),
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

/** For what the Agent did without a model. */
function modelFreeStep({ started_at }: EpisodeRecord, content: unknown = ''): WrittenStep {
  return {
    timestamp: started_at ?? undefined,
    source: 'agent',
    message: toWrittenContent(content),
    llm_call_count: 0,
  }
}

function addResult(step: WrittenStep, record: StepRecord, subagents?: Fields[]): void {
  const { sequence, action, error, duration_ms } = record
  if (step.llm_call_count === 0 && action !== '') {
    const call = { tool_call_id: `step-${sequence}`, function_name: action, arguments: record.arguments }
    ;(step.tool_calls ??= []).push(call)
  }
  const { results } = (step.observation ??= { results: [] })
  const unanswered = (step.tool_calls ?? []).filter(
    (call) => !results.some((result) => result.source_call_id === call.tool_call_id),
  )
  const answered =
    unanswered.find((call) => call.tool_call_id === record.tool_call_id) ??
    unanswered.find((call) => call.function_name === action)
  results.push({
    source_call_id: answered?.tool_call_id,
    content: toWrittenContent(record.observation ?? known({ error })),
    subagent_trajectory_ref: subagents,
    extra: known({ action, error, duration_ms }),
  })
}

/** A tool that the Harness ran itself has no record, and its result shows only in the next request. */
function addOwnResult(steps: readonly WrittenStep[], { tool_call_id, content }: Message): void {
  const step = steps.findLast(({ tool_calls }) =>
    tool_calls?.some((call) => call.tool_call_id === tool_call_id),
  )
  if (!step || step.observation?.results.some(({ source_call_id }) => source_call_id === tool_call_id)) return
  const { results } = (step.observation ??= { results: [] })
  results.push({ source_call_id: tool_call_id, content: toWrittenContent(content) })
}

/** One conversation's records as steps. `subagentsOf` gives the references to those that a record started. */
export function toSteps(
  records: readonly EpisodeRecord[],
  subagentsOf: (record: EpisodeRecord) => Fields[] | undefined,
): Fields[] {
  const steps: WrittenStep[] = []
  const byTurn = new Map<number | null, WrittenStep>()
  const add = (step: WrittenStep, { turn, parent }: EpisodeRecord): WrittenStep => {
    steps.push(step)
    // A subagent works within its parent's turn, even one that has no number.
    if (step.source === 'agent' && (turn !== null || parent !== undefined)) byTurn.set(turn, step)
    return step
  }
  const addTold = (step: WrittenStep, record: EpisodeRecord): void => {
    const subagents = subagentsOf(record)
    add(
      subagents ? { ...step, observation: { results: [{ subagent_trajectory_ref: subagents }] } } : step,
      record,
    )
  }
  const fresh = new FreshMessages()
  for (const record of records) {
    if (record.kind === 'message') {
      const { role, content } = record
      addTold(
        role === 'assistant' ? modelFreeStep(record, content) : promptStep(role, content, record),
        record,
      )
    } else if (record.kind === 'environment.step') {
      addResult(byTurn.get(record.turn) ?? add(modelFreeStep(record), record), record, subagentsOf(record))
    } else if (record.kind === 'model.call') {
      // A reconstructed request only repeats the message records before it.
      const unseen = fresh.takeFrom(record)
      for (const message of record.reconstructed ? [] : unseen) {
        if (message.role === 'tool') addOwnResult(steps, message)
        else if (SOURCES.has(message.role)) add(promptStep(message.role, message.content, record), record)
      }
      addTold(replyStep(record), record)
    }
  }
  return steps.map((step, index) => ({ step_id: index + 1, ...step }))
}
