import type { AnyConversationOptions, Conversation, ConversationOptions } from '@/lib/contracts/conversation'
import type { Environment } from '@/lib/contracts/environment'
import { createConversationEnvironment } from '@/lib/runner/conversation/environment'

/** An Environment in which a model plays a customer, whom the Agent answers with the action `reply`. */
export function conversationEnvironment<
  Input = unknown,
  Expected = unknown,
  State = null,
  Snapshot = State,
  Schemas = unknown,
  Shared = unknown,
>(
  options: ConversationOptions<Input, Expected, State, Snapshot, Schemas, Shared>,
): Environment<Input, Expected, unknown, unknown, Conversation<Snapshot>> {
  return createConversationEnvironment(options as AnyConversationOptions) as Environment<
    Input,
    Expected,
    unknown,
    unknown,
    Conversation<Snapshot>
  >
}
