import { stopOfFinishReason } from '@/lib/domain/trial/model-stop'
import { fieldsOf, isPlainObject, objectsIn, toText } from '@/lib/values/json'
import { sortContent, textOf } from '../content'
import { BROKEN_STREAM, type Fields, type StreamReader } from '../protocol'

export const END_OF_STREAM = '[DONE]'
const TEXT_FIELDS = ['content', 'refusal', 'reasoning', 'reasoning_content']

interface StreamedCall {
  id: unknown
  function: { name: string; arguments: string }
}

export class ChatStream implements StreamReader {
  private readonly texts: Record<string, string> = {}
  private readonly calls: StreamedCall[] = []
  private readonly callsByIndex = new Map<unknown, StreamedCall>()
  private head: Fields = {}
  private finishReason: unknown = null
  private nativeFinishReason: unknown = null
  private ended = false
  private failure: Fields | null = null

  add(chunk: unknown): boolean {
    if (chunk === END_OF_STREAM) this.ended = true
    if (isPlainObject(chunk) && !this.failure) this.addChunk(chunk)
    return this.ended || this.finishReason !== null || this.failure !== null
  }

  whole(): Fields {
    if (this.failure) return this.failure
    if (!('model' in this.head) || (!this.ended && !this.finishReason))
      return { error: BROKEN_STREAM, usage: this.head.usage }
    const message = { ...this.texts, tool_calls: this.calls }
    const native = this.nativeFinishReason ? { native_finish_reason: this.nativeFinishReason } : {}
    return { ...this.head, choices: [{ message, finish_reason: this.finishReason, ...native }] }
  }

  private addChunk(chunk: Fields): void {
    const choice = objectsIn(chunk.choices).find(({ index }) => !index)
    const hasBroken =
      choice?.finish_reason === 'error' && !stopOfFinishReason(toText(choice.native_finish_reason))
    if (chunk.error || hasBroken) {
      this.failure = { error: chunk.error ?? choice?.error, usage: chunk.usage ?? this.head.usage }
      return
    }
    // Moonshot and Groq have places of their own for it.
    const usage = chunk.usage ?? choice?.usage ?? fieldsOf(chunk.x_groq).usage ?? this.head.usage
    this.head = { model: chunk.model || this.head.model, usage }
    this.finishReason = choice?.finish_reason || this.finishReason
    this.nativeFinishReason = choice?.native_finish_reason || this.nativeFinishReason
    if (isPlainObject(choice?.delta)) this.addDelta(choice.delta)
  }

  private addDelta(given: Fields): void {
    // Mistral's reasoning is a part of the content.
    const { said, reasoning } = sortContent(given.content)
    const delta: Fields = {
      ...given,
      content: textOf(said),
      reasoning: given.reasoning ?? reasoning.join(''),
    }
    for (const name of TEXT_FIELDS) {
      if (delta[name]) this.texts[name] = (this.texts[name] ?? '') + toText(delta[name])
    }
    for (const piece of objectsIn(delta.tool_calls)) {
      const call = this.callOf(piece)
      const part = fieldsOf(piece.function)
      call.id ||= piece.id
      call.function.name ||= toText(part.name)
      call.function.arguments += toText(part.arguments)
    }
  }

  /** Some compatible servers do not number their calls, and others number every one 0. */
  private callOf({ index, id, function: part }: Fields): StreamedCall {
    const known = typeof index === 'number' ? this.callsByIndex.get(index) : this.calls.at(-1)
    const isAnother = id && known?.id && id !== known.id && fieldsOf(part).name
    if (known && !isAnother) return known
    const call = { id, function: { name: '', arguments: '' } }
    this.calls.push(call)
    if (typeof index === 'number') this.callsByIndex.set(index, call)
    return call
  }
}
