import type { Responses as Api } from 'openai/resources/responses/responses'
import { halves } from './protocol'

export type OutputItem =
  Api.ResponseReasoningItem | Api.ResponseOutputMessage | (Api.ResponseFunctionToolCall & { id: string })

/** `output_text` is added by the SDK, and is not on the wire. */
export type Reply = Omit<Api.Response, 'output_text' | 'output'> & { output: OutputItem[] }

type Unnumbered<Event> = Event extends { response: unknown }
  ? Omit<Event, 'sequence_number' | 'response'> & { response: Reply }
  : Omit<Event, 'sequence_number'>
type Event = Unnumbered<Api.ResponseStreamEvent>

function* itemEvents(item: OutputItem, output_index: number): Generator<Event> {
  const at = { item_id: item.id, output_index }
  const added = (item: OutputItem): Event => ({ type: 'response.output_item.added', output_index, item })
  if (item.type === 'function_call') {
    yield added({ ...item, status: 'in_progress', arguments: '' })
    for (const delta of halves(item.arguments))
      yield { type: 'response.function_call_arguments.delta', ...at, delta }
    yield { type: 'response.function_call_arguments.done', ...at, arguments: item.arguments }
  } else if (item.type === 'reasoning') {
    // `ResponseReasoningItem` warns that the encrypted content may be incomplete until the item is done.
    yield added({ ...item, summary: [], encrypted_content: item.encrypted_content?.slice(0, 20) })
    for (const [summary_index, part] of item.summary.entries()) {
      const here = { ...at, summary_index }
      yield { type: 'response.reasoning_summary_part.added', ...here, part: { ...part, text: '' } }
      for (const delta of halves(part.text))
        yield { type: 'response.reasoning_summary_text.delta', ...here, delta }
      yield { type: 'response.reasoning_summary_text.done', ...here, text: part.text }
      yield { type: 'response.reasoning_summary_part.done', ...here, part }
    }
  } else {
    yield added({ ...item, status: 'in_progress', content: [] })
    for (const [content_index, part] of item.content.entries()) {
      const here = { ...at, content_index }
      if (part.type === 'refusal') {
        yield { type: 'response.content_part.added', ...here, part: { ...part, refusal: '' } }
        for (const delta of halves(part.refusal)) yield { type: 'response.refusal.delta', ...here, delta }
        yield { type: 'response.refusal.done', ...here, refusal: part.refusal }
      } else {
        yield { type: 'response.content_part.added', ...here, part: { ...part, text: '' } }
        for (const delta of halves(part.text))
          yield { type: 'response.output_text.delta', ...here, delta, logprobs: [] }
        yield { type: 'response.output_text.done', ...here, text: part.text, logprobs: [] }
      }
      yield { type: 'response.content_part.done', ...here, part }
    }
  }
  yield { type: 'response.output_item.done', output_index, item }
}

export function responseEvents(response: Reply): Event[] {
  const begun: Reply = {
    ...response,
    status: 'in_progress',
    incomplete_details: null,
    output: [],
    usage: undefined,
  }
  const events: Event[] = [
    { type: 'response.created', response: begun },
    { type: 'response.in_progress', response: begun },
    ...response.output.flatMap((item, index) => [...itemEvents(item, index)]),
    { type: response.status === 'incomplete' ? 'response.incomplete' : 'response.completed', response },
  ]
  return events.map((event, sequence_number) => ({ ...event, sequence_number }))
}
