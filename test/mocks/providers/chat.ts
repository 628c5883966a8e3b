import type { OpenAI } from 'openai'
import { admit, checkStrict, errorBody, reasons, refuse, refuseParameter } from './openai'
import { argumentText, type Call, dataFrame, halves, newId, type Protocol, textOf } from './protocol'
import type { Conversation } from './script'

/** DeepSeek's addition to a message (api-docs.deepseek.com/guides/thinking_mode). */
type Reasoning = { reasoning_content?: string }
type Body = OpenAI.ChatCompletionCreateParams & { thinking?: { type: string } }
type Delta = OpenAI.ChatCompletionChunk.Choice.Delta & Reasoning

function checkOpenaiSettings(
  { body, model }: Call<Body>,
  { efforts, toolsNeedResponses }: ReturnType<typeof admit>,
) {
  const unknown = ['reasoning', 'thinking', ...(efforts.length ? [] : ['reasoning_effort'])].find(
    (name) => name in body,
  )
  if (unknown) refuse(`Unrecognized request argument supplied: ${unknown}`)
  if (efforts.length && body.max_tokens != null) {
    refuseParameter('max_tokens', " Use 'max_completion_tokens' instead.")
  }
  if (!reasons(model, body.reasoning_effort, 'reasoning_effort')) return
  if ((body.temperature ?? 1) !== 1) {
    const message = `Unsupported value: 'temperature' does not support ${body.temperature} with this model. Only the default (1) value is supported.`
    refuse(message, 'temperature', 'unsupported_value')
  }
  if (toolsNeedResponses && body.tools?.length) {
    const message = `Function tools with reasoning_effort are not supported for ${model} in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.`
    refuse(message, 'reasoning_effort')
  }
}

function readMessages(messages: Body['messages'], conversation: Conversation) {
  const unanswered = new Map<string, string>()
  function checkAnswered() {
    if (unanswered.size === 0) return
    const message = `An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. The following tool_call_ids did not have response messages: ${[...unanswered.keys()].join(', ')}`
    refuse(message, 'messages')
  }
  for (const [index, message] of messages.entries()) {
    const text = textOf(message.content)
    if (message.role === 'tool') {
      const name =
        unanswered.get(message.tool_call_id) ??
        refuse(
          "Invalid parameter: messages with role 'tool' must be a response to a preceeding message with 'tool_calls'.",
          `messages.[${index}].role`,
        )
      unanswered.delete(message.tool_call_id)
      conversation.toolResults.push({ name, output: text })
      continue
    }
    checkAnswered()
    if (message.role === 'assistant') {
      if (text) conversation.assistantTexts.push(text)
      for (const call of message.tool_calls ?? []) {
        unanswered.set(call.id, call.type === 'function' ? call.function.name : call.custom.name)
      }
    } else if (message.role === 'user') {
      if (text) conversation.userTexts.push(text)
      for (const part of Array.isArray(message.content) ? message.content : []) {
        if (part.type === 'image_url') conversation.media.push(part.image_url.url)
        if (part.type === 'file') conversation.media.push(part.file.file_data ?? '')
      }
    } else conversation.system.push(text)
  }
  checkAnswered()
}

export function chat(): Protocol<Body> {
  /** The reasoning that came with each of DeepSeek's tool calls. */
  const reasoningOfCall = new Map<string, string>()
  return {
    errorBody,
    errorFrame: dataFrame(errorBody(500, 'The server had an error while processing your request.')),

    read(call, conversation) {
      const { messages, tools = [], response_format: format } = call.body
      const model = admit(call)
      if (!model.deepseek) checkOpenaiSettings(call, model)
      readMessages(messages, conversation)
      for (const message of messages) {
        const sent = message.role === 'assistant' && reasoningOfCall.get(message.tool_calls?.[0]?.id ?? '')
        if (model.deepseek && sent && (message as Reasoning).reasoning_content !== sent) {
          refuse('The `reasoning_content` in the thinking mode must be passed back to the API.')
        }
      }
      for (const [index, tool] of tools.entries()) {
        if (tool.type !== 'function') continue
        const { name, parameters } = tool.function
        checkStrict('function', tool.function, parameters, `tools[${index}].function.parameters`)
        conversation.tools.push({ name, schema: parameters })
      }
      if (format?.type === 'json_schema') {
        checkStrict('response_format', format.json_schema, format.json_schema.schema, 'response_format')
        conversation.schema = format.json_schema.schema
      }
    },

    write(call, { parts, usage: counts, ending }) {
      const { deepseek } = admit(call)
      const text = textOf(parts)
      // OpenAI's own models show no reasoning on this protocol.
      const shown = deepseek && call.body.thinking?.type !== 'disabled' ? parts : []
      const reasoning = shown.map((part) => ('reasoning' in part ? part.reasoning : '')).join('')
      const calls = parts
        .filter((part) => 'call' in part)
        .map(({ call: name, args }) => ({
          id: newId('call_'),
          type: 'function' as const,
          function: { name, arguments: argumentText(args) },
        }))
      for (const { id } of calls) reasoningOfCall.set(id, reasoning)
      const refused = ending === 'refusal'
      const message: OpenAI.ChatCompletionMessage & Reasoning = {
        role: 'assistant',
        content: refused ? null : text || null,
        refusal: refused ? text : null,
        reasoning_content: reasoning || undefined,
        tool_calls: calls.length ? calls : undefined,
      }
      const usual = calls.length ? 'tool_calls' : 'stop'
      const finish_reason = ending === 'cut-off' ? 'length' : ending === 'filtered' ? 'content_filter' : usual
      const usage: OpenAI.CompletionUsage | null = counts && {
        prompt_tokens: counts.input,
        completion_tokens: counts.output,
        total_tokens: counts.input + counts.output,
        prompt_tokens_details: { cached_tokens: counts.cached, cache_write_tokens: counts.cacheWrite },
        completion_tokens_details: { reasoning_tokens: counts.reasoning },
      }
      const head = { id: newId('chatcmpl-'), created: Math.floor(Date.now() / 1000), model: call.model }
      const body: OpenAI.ChatCompletion = {
        ...head,
        object: 'chat.completion',
        choices: [{ index: 0, message, finish_reason, logprobs: null }],
        usage: usage ?? undefined,
      }

      const deltas: Delta[] = [
        { role: 'assistant', content: refused ? null : '' },
        ...halves(reasoning).map((reasoning_content) => ({ reasoning_content })),
        ...halves(text).map((piece) => (refused ? { refusal: piece } : { content: piece })),
        ...calls.flatMap(({ id, type, function: { name, arguments: args } }, index) => [
          { tool_calls: [{ index, id, type, function: { name, arguments: '' } }] },
          ...halves(args).map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
        ]),
      ]
      const chunk = (fields: Pick<OpenAI.ChatCompletionChunk, 'choices' | 'usage'>) =>
        dataFrame({
          ...head,
          object: 'chat.completion.chunk',
          ...fields,
        } satisfies OpenAI.ChatCompletionChunk)
      const frames = [
        ...deltas.map((delta) => chunk({ choices: [{ index: 0, delta, finish_reason: null }] })),
        chunk({ choices: [{ index: 0, delta: {}, finish_reason }] }),
        // A stream has no usage unless the request asks for it.
        ...(usage && call.body.stream_options?.include_usage ? [chunk({ choices: [], usage })] : []),
        'data: [DONE]\n\n',
      ]
      return { body, frames }
    },
  }
}
