import { type CallUsage, UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import type { ToolCall } from '@/lib/domain/trial/episode'
import { toText } from '@/lib/values/json'
import {
  type ActionResult,
  assistantMessage,
  type EpisodeBuilder,
  type Reply,
  resultMessage,
} from '../import/episode-builder'
import { textOf } from '@/lib/wire/content'
import type { AtifResult, AtifStep, Trajectory } from './trajectory'

interface StepContext {
  episode: EpisodeBuilder
  agent: Trajectory['agent']
  toContent(content: unknown): unknown
  /** Called right after the record that the result became. */
  addSubagents(result: AtifResult): void
}

function usageOf({ metrics }: AtifStep): CallUsage {
  if (!metrics) return UNREPORTED_CALL
  // No call has an empty prompt and an empty reply: some writers put zero for unknown.
  if (!metrics.prompt_tokens && !metrics.completion_tokens) {
    return { ...UNREPORTED_CALL, cost_usd: metrics.cost_usd }
  }
  return {
    input_tokens: metrics.prompt_tokens,
    output_tokens: metrics.completion_tokens,
    cached_input_tokens: metrics.cached_tokens,
    reasoning_tokens: metrics.extra?.reasoning_tokens ?? null,
    cost_usd: metrics.cost_usd,
  }
}

function toolCallsOf(step: AtifStep): ToolCall[] {
  return (step.tool_calls ?? []).map((call, index) => ({
    id: call.tool_call_id ?? `call-${index}`,
    type: 'function',
    function: { name: call.function_name ?? '', arguments: toText(call.arguments ?? {}) },
  }))
}

function replyOf(step: AtifStep, { agent, toContent }: StepContext): Reply {
  return {
    at: step.timestamp,
    model: step.model_name ?? agent.model_name,
    text: textOf(toContent(step.message)),
    reasoning: step.reasoning_content,
    toolCalls: toolCallsOf(step),
    finishReason: step.extra?.finish_reason ?? step.extra?.stop_reason,
    usage: usageOf(step),
    tools: (agent.tool_definitions ?? []).flatMap((tool) => tool.function?.name ?? tool.name ?? []),
  }
}

/** A result that names no call belongs to the step's only one. Of several, it may answer them all. */
function actionResultOf(result: AtifResult, calls: readonly ToolCall[], context: StepContext): ActionResult {
  const onlyCall = calls.length === 1 ? calls[0] : undefined
  return { observation: context.toContent(result.content), callId: result.source_call_id ?? onlyCall?.id }
}

function addAgentStep(step: AtifStep, results: readonly AtifResult[], context: StepContext): void {
  const { episode } = context
  const reply = replyOf(step, context)
  const usedModel = step.llm_call_count !== 0
  if (usedModel) episode.reply(reply)
  else episode.startTurn(reply.toolCalls)
  if (!usedModel && reply.text) episode.message('assistant', reply.text, reply)

  const answers = results.map((result) => ({ result, ...actionResultOf(result, reply.toolCalls, context) }))
  // Without a model call to list them, actions that got no result would leave no record.
  for (const { id } of usedModel ? [] : reply.toolCalls) {
    if (!answers.some(({ callId }) => callId === id)) episode.result({ observation: null, callId: id })
  }
  for (const answer of answers) {
    episode.result(answer)
    context.addSubagents(answer.result)
  }
}

function addPromptStep(step: AtifStep, results: readonly AtifResult[], context: StepContext): void {
  const { episode, toContent } = context
  const at = step.timestamp
  if (step.message || results.length === 0 || !results.every((each) => each.source_call_id)) {
    episode.message(step.source, toContent(step.message), { at })
  }
  if (step.extra?.context_management?.boundary === 'replace') episode.forget()
  for (const result of results) {
    const { content, source_call_id: callId } = result
    // Some writers give the results of an agent step's calls a step of their own.
    if (callId) episode.result({ observation: toContent(content), callId, at })
    else if (content) episode.message(step.source, toContent(content), { at })
    context.addSubagents(result)
  }
}

/** A copied step was already recorded and counted where it first appeared. */
function rememberCopiedStep(step: AtifStep, results: readonly AtifResult[], context: StepContext): void {
  const { episode, toContent } = context
  const reply = replyOf(step, context)
  const isReply = step.source === 'agent'
  episode.remember(
    isReply ? assistantMessage(reply) : { role: step.source, content: toContent(step.message) },
  )
  for (const result of results)
    episode.remember(resultMessage(actionResultOf(result, reply.toolCalls, context)))
}

export function addStep(step: AtifStep, context: StepContext): void {
  const results = step.observation?.results ?? []
  if (step.is_copied_context) rememberCopiedStep(step, results, context)
  else if (step.source === 'agent') addAgentStep(step, results, context)
  else addPromptStep(step, results, context)
}
