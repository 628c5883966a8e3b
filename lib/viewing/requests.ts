import type { Message, ModelCallRecord } from '@/lib/domain/trial/episode'

export interface RequestMessage {
  /** Its place in the whole request, from 0. */
  index: number
  message: Message
  /** The sequence of the model call that stores it. */
  record: number
}

/** The messages that a call stores itself: those that are new, or all of them where history was rewritten. */
function storedMessages({ messages, messages_offset, sequence }: ModelCallRecord): RequestMessage[] {
  return messages.map((message, at) => ({ index: messages_offset + at, message, record: sequence }))
}

/**
 * A call's request is the first `messages_offset` messages of the previous request in the same conversation
 * (the Agent's, or one subagent's), and then its own. So it is rebuilt backwards, only as far as it is wanted.
 */
export class RequestRebuild {
  readonly messages: RequestMessage[] = []
  private missingBefore = Infinity

  /** Keeps the messages from index `from` up to, but without, `to`. */
  constructor(
    private readonly call: ModelCallRecord,
    private readonly wanted = { from: 0, to: Infinity },
  ) {
    this.addEarlier(call)
  }

  get isDone(): boolean {
    return this.missingBefore <= this.wanted.from
  }

  /** Give it the calls before this one, latest first, until it is done. */
  addEarlier(earlier: ModelCallRecord): void {
    if (earlier.parent !== this.call.parent) return
    const to = Math.min(this.wanted.to, this.missingBefore)
    this.messages.unshift(
      ...storedMessages(earlier).filter(({ index }) => index >= this.wanted.from && index < to),
    )
    this.missingBefore = Math.min(this.missingBefore, earlier.messages_offset)
  }
}
