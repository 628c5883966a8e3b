import { stopOfFinishReason } from '@/lib/domain/trial/model-stop'
import { isPlainObject, toText } from '@/lib/values/json'

type Fields = Record<string, unknown>

export const END_OF_STREAM = '[DONE]'
const TEXT_FIELDS = ['content', 'refusal', 'reasoning', 'reasoning_content']

export function objectsIn(list: unknown): Fields[] {
  return Array.isArray(list) ? list.filter(isPlainObject) : []
}

/** Puts a streamed chat completion together again, while its chunks go on to whoever is waiting for them. */
export class ChatStream {
  private readonly texts: Record<string, string> = {}
  private readonly calls = new Map<unknown, { id: unknown; function: { name: string; arguments: string } }>()
  private latestCall: unknown = 0
  private head: Fields | null = null
  private finishReason: unknown = null
  private nativeFinishReason: unknown = null
  private ended = false
  private failure: Fields | null = null

  constructor(private readonly onChunk: (chunk: Fields) => void) {}

  add(chunk: unknown): void {
    if (chunk === END_OF_STREAM) this.ended = true
    if (!isPlainObject(chunk) || this.failure) return
    const choice = objectsIn(chunk.choices).find(({ index }) => !index)
    const hasBroken =
      choice?.finish_reason === 'error' && !stopOfFinishReason(toText(choice.native_finish_reason))
    if (chunk.error || hasBroken) {
      this.failure = { error: chunk.error ?? choice?.error, usage: chunk.usage ?? this.head?.usage }
      return
    }
    this.head = { model: chunk.model || this.head?.model, usage: chunk.usage ?? this.head?.usage }
    this.finishReason = choice?.finish_reason || this.finishReason
    this.nativeFinishReason = choice?.native_finish_reason || this.nativeFinishReason
    if (isPlainObject(choice?.delta)) this.addDelta(choice.delta)
    this.onChunk(chunk)
  }

  /** The body of the same reply without a stream, or of an error. Null if no chunk came. */
  whole(): Fields | null {
    if (this.failure || !this.head) return this.failure
    if (!this.ended && !this.finishReason) return { error: 'The stream broke off.' }
    const message = { ...this.texts, tool_calls: [...this.calls.values()] }
    const native = this.nativeFinishReason ? { native_finish_reason: this.nativeFinishReason } : {}
    return { ...this.head, choices: [{ message, finish_reason: this.finishReason, ...native }] }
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
