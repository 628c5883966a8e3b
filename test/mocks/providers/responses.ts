import type { Responses as Api } from 'openai/resources/responses/responses'
import { admit, checkStrict, errorBody, reasons, refuse, refuseParameter } from './openai'
import { argumentText, type Call, eventFrame, newId, type Protocol, textOf } from './protocol'
import { type OutputItem, type Reply, responseEvents } from './responses-events'
import type { Conversation } from './script'

type Body = Api.ResponseCreateParams
type Item = Api.ResponseInputItem

const idOf = (item: Item | undefined) => (item && 'id' in item && item.id) || undefined

function checkSettings({ body, model }: Call<Body>) {
  if (reasons(model, body.reasoning?.effort, 'reasoning.effort') && (body.temperature ?? 1) !== 1) {
    refuseParameter('temperature')
  }
  if ((body.max_output_tokens ?? 16) < 16) {
    const message = `Invalid 'max_output_tokens': integer below minimum value. Expected a value >= 16, but got ${body.max_output_tokens} instead.`
    refuse(message, 'max_output_tokens', 'integer_below_min_value')
  }
}

function readItems(items: Item[], conversation: Conversation) {
  const unanswered = new Map<string, string>()
  for (const item of items) {
    if (item.type === 'function_call') unanswered.set(item.call_id, item.name)
    else if (item.type === 'function_call_output') {
      const id = item.call_id ?? ''
      const name =
        unanswered.get(id) ??
        refuse(`No tool call found for function call output with call_id ${id}.`, 'input')
      unanswered.delete(id)
      conversation.toolResults.push({ name, output: textOf(item.output) })
    } else if ('role' in item && 'content' in item) {
      const { userTexts, assistantTexts, system } = conversation
      const text = textOf(item.content)
      if (text)
        (item.role === 'user' ? userTexts : item.role === 'assistant' ? assistantTexts : system).push(text)
      for (const part of Array.isArray(item.content) ? item.content : []) {
        if (part.type === 'input_image') conversation.media.push(part.image_url ?? '')
        if (part.type === 'input_file') conversation.media.push(part.file_data ?? part.file_url ?? '')
      }
    }
  }
  for (const id of unanswered.keys()) refuse(`No tool output found for function call ${id}.`, 'input')
}

export function responses(): Protocol<Body> {
  /** Every item that was sent, by its `id` and by its `call_id`, with the reasoning that led to it. */
  const sent = new Map<string, { item: OutputItem; stored: boolean; reasoningId?: string }>()
  /** The input and output of each stored response. */
  const histories = new Map<string, Item[]>()

  /** An item reference, and reasoning without its encrypted content, both name something stored. */
  function resolve(item: Item): Item {
    const id = idOf(item) ?? ''
    const known = sent.get(id)
    if (item.type === 'reasoning' && item.encrypted_content) {
      const isIntact = sent.has(item.encrypted_content.replace('encrypted-', ''))
      if (isIntact) return { ...item, id: item.encrypted_content.replace('encrypted-', '') }
      refuse('The encrypted content could not be verified.', undefined, 'invalid_encrypted_content')
    }
    if (item.type !== 'reasoning' && item.type !== 'item_reference') return item
    if (known?.stored) return known.item
    const message = `Item with id '${id}' not found. Items are not persisted when \`store\` is set to false. Try again with \`store\` set to true, or remove this item from your input.`
    refuse(message, 'input', undefined, 404)
  }

  function itemsOf({ input = [], previous_response_id: id }: Body): Item[] {
    const earlier = id ? histories.get(id) : []
    if (!earlier) {
      refuse(
        `Previous response with id '${id}' not found.`,
        'previous_response_id',
        'previous_response_not_found',
      )
    }
    const items: Item[] = typeof input === 'string' ? [{ role: 'user', content: input }] : input
    return [...earlier, ...items.map(resolve)]
  }

  function checkReasoning(items: Item[], allowLostReasoning: boolean) {
    const lastQuestion = items.findLastIndex((item) => 'role' in item && item.role === 'user')
    const seen = new Set<string>()
    for (const [index, item] of items.entries()) {
      // OpenAI knows a call only by its `id`. Sent without one, it silently loses its reasoning.
      const byCallId = item.type === 'function_call' && index > lastQuestion && !allowLostReasoning
      const id = idOf(item) ?? (byCallId ? item.call_id : undefined)
      if (!id) continue
      if (seen.has(id)) refuse(`Duplicate item found with id ${id}.`, 'input')
      seen.add(id)
      const lacks = `Item '${id}' of type '${item.type}' was provided without its required`
      const reasoningId = sent.get(id)?.reasoningId
      if (reasoningId && !seen.has(reasoningId))
        refuse(`${lacks} 'reasoning' item: '${reasoningId}'.`, 'input')
      const next = items[index + 1]
      const isFollowed = next && ('role' in next ? next.role === 'assistant' : next.type === 'function_call')
      if (item.type === 'reasoning' && !isFollowed && next?.type !== 'reasoning') {
        refuse(`${lacks} following item.`, 'input')
      }
    }
  }

  return {
    errorBody,
    errorFrame: eventFrame({
      type: 'error',
      code: 'server_error',
      message: 'The server had an error while processing your request.',
      param: null,
      sequence_number: 1000,
    } satisfies Api.ResponseErrorEvent),

    read(call, conversation) {
      const { instructions, tools = [], text } = call.body
      admit(call)
      checkSettings(call)
      const items = itemsOf(call.body)
      checkReasoning(items, call.allowLostReasoning)
      if (instructions) conversation.system.push(instructions)
      readItems(items, conversation)
      for (const [index, tool] of tools.entries()) {
        if (tool.type !== 'function') continue
        checkStrict('function', tool, tool.parameters, `tools[${index}].parameters`)
        conversation.tools.push({ name: tool.name, schema: tool.parameters })
      }
      if (text?.format?.type === 'json_schema') {
        checkStrict('response_format', text.format, text.format.schema, 'text.format.schema')
        conversation.schema = text.format.schema
      }
    },

    write({ body: request, model }, { parts, usage, ending }) {
      const output = parts.flatMap((part): OutputItem[] => {
        const status = 'completed'
        if ('call' in part) {
          const call = { call_id: newId('call_'), name: part.call, arguments: argumentText(part.args) }
          return [{ type: 'function_call', id: newId('fc_'), status, ...call }]
        }
        if ('text' in part) {
          const content: Api.ResponseOutputMessage['content'] =
            ending === 'refusal'
              ? [{ type: 'refusal', refusal: part.text }]
              : [{ type: 'output_text', text: part.text, annotations: [] }]
          return [{ type: 'message', id: newId('msg_'), status, role: 'assistant', content }]
        }
        if (!reasons(model, request.reasoning?.effort, 'reasoning.effort')) return []
        // By `ResponseReasoningItem`, encrypted content comes unasked. A summary does not.
        const id = newId('rs_')
        const summary = request.reasoning?.summary
          ? [{ type: 'summary_text' as const, text: part.reasoning }]
          : []
        return [{ type: 'reasoning', id, summary, encrypted_content: `encrypted-${id}` }]
      })
      const reason =
        ending === 'cut-off' ? 'max_output_tokens' : ending === 'filtered' ? 'content_filter' : null
      const body: Reply = {
        id: newId('resp_'),
        object: 'response',
        created_at: Math.floor(Date.now() / 1000),
        status: reason ? 'incomplete' : 'completed',
        incomplete_details: reason && { reason },
        error: null,
        access_programs: null,
        metadata: {},
        model,
        output,
        instructions: request.instructions ?? null,
        previous_response_id: request.previous_response_id ?? null,
        parallel_tool_calls: request.parallel_tool_calls ?? true,
        temperature: request.temperature ?? 1,
        top_p: request.top_p ?? 1,
        tool_choice: request.tool_choice ?? 'auto',
        tools: request.tools ?? [],
      }
      if (usage) {
        body.usage = {
          input_tokens: usage.input,
          input_tokens_details: { cached_tokens: usage.cached, cache_write_tokens: usage.cacheWrite },
          output_tokens: usage.output,
          output_tokens_details: { reasoning_tokens: usage.reasoning },
          total_tokens: usage.input + usage.output,
        }
      }

      const stored = request.store !== false
      if (stored) histories.set(body.id, [...itemsOf(request), ...output])
      let reasoningId: string | undefined
      for (const item of output) {
        const record = { item, stored, reasoningId: item.type === 'reasoning' ? undefined : reasoningId }
        sent.set(item.id, record)
        if (item.type === 'function_call') sent.set(item.call_id, record)
        if (item.type === 'reasoning') reasoningId = item.id
      }
      return { body, frames: responseEvents(body).map(eventFrame) }
    },
  }
}
