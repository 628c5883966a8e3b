import { stopOfFinishReason } from '@/lib/domain/trial/model-stop'
import { isPlainObject, objectsIn, toText } from '@/lib/values/json'
import { BROKEN_STREAM, type Fields, type StreamReader } from '../protocol'

export const END_OF_STREAM = '[DONE]'
const TEXT_FIELDS = ['content', 'refusal', 'reasoning', 'reasoning_content']

export class ChatStream implements StreamReader {
  private readonly texts: Record<string, string> = {}
  private readonly calls = new Map<unknown, { id: unknown; function: { name: string; arguments: string } }>()
  private latestCall: unknown = 0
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
    if (!('model' in this.head) || (!this.ended && !this.finishReason)) return { error: BROKEN_STREAM }
    const message = { ...this.texts, tool_calls: [...this.calls.values()] }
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
    this.head = { model: chunk.model || this.head.model, usage: chunk.usage ?? this.head.usage }
    this.finishReason = choice?.finish_reason || this.finishReason
    this.nativeFinishReason = choice?.native_finish_reason || this.nativeFinishReason
    if (isPlainObject(choice?.delta)) this.addDelta(choice.delta)
  }

  private addDelta(delta: Fields): void {
    for (const name of TEXT_FIELDS) {
      if (delta[name]) this.texts[name] = (this.texts[name] ?? '') + toText(delta[name])
    }
    for (const { index, id, function: part } of objectsIn(delta.tool_calls)) {
      // Some compatible servers do not number their calls.
      this.latestCall = index ?? (id || this.latestCall)
      const call = this.calls.get(this.latestCall) ?? { id, function: { name: '', arguments: '' } }
      this.calls.set(this.latestCall, call)
      call.id ||= id
      if (!isPlainObject(part)) continue
      call.function.name ||= toText(part.name)
      call.function.arguments += toText(part.arguments)
    }
  }
}
