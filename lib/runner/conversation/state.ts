import type { Utterance } from '@/lib/contracts/conversation'
import type { Transition } from '@/lib/contracts/environment'
import type { Message } from '@/lib/domain/trial/episode'
import { messagesForCustomer, readCustomer } from './prompt'

/** The Environment state of one conversation, which the Agent never sees. */
export class ConversationState {
  readonly conversation: Utterance[] = []
  /** The runner puts the customer's model here before the reset. */
  ask: (messages: Message[]) => Promise<string> = () => Promise.reject(new Error('it has no `customer`'))
  private briefing = ''
  private replies = 0

  constructor(
    readonly world: unknown,
    private readonly maxReplies: number,
  ) {}

  async open(briefing: string, opening: string | undefined): Promise<string> {
    this.briefing = briefing
    const text = opening ?? (await this.listen()).text
    if (!text) throw new Error('the customer opened with no words')
    this.conversation.push({ speaker: 'customer', text })
    return text
  }

  async reply(message: string): Promise<Transition<string>> {
    this.conversation.push({ speaker: 'agent', text: message })
    this.replies += 1
    const { text, ends } = await this.listen()
    if (text) this.conversation.push({ speaker: 'customer', text })
    else if (!ends) throw new Error("the customer's model answered with no words")
    return { observation: text, terminated: ends, truncated: !ends && this.replies >= this.maxReplies }
  }

  private async listen(): Promise<ReturnType<typeof readCustomer>> {
    return readCustomer(await this.ask(messagesForCustomer(this.briefing, this.conversation)))
  }
}
