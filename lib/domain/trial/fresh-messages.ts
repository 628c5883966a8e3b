import { stringifyJson } from '../values/json'
import type { Message, ModelCallRecord } from './episode'

/** Follows the requests of one conversation, so that each message is told once. */
export class FreshMessages {
  private readonly previous: Message[] = []

  /** A request that rewrites its history is stored whole, and only content shows which of its messages are new. */
  takeFrom({ messages, messages_offset }: Pick<ModelCallRecord, 'messages' | 'messages_offset'>): Message[] {
    const replaced = this.previous.splice(messages_offset).map((message) => stringifyJson(message))
    for (const message of messages) this.previous.push(message)
    return messages.filter((message) => {
      const index = replaced.length === 0 ? -1 : replaced.indexOf(stringifyJson(message))
      if (index >= 0) replaced.splice(index, 1)
      return index < 0
    })
  }
}
