import { z } from 'zod'
import type { AnyConversationOptions, Conversation, Customer } from '@/lib/contracts/conversation'
import type { Action, Environment } from '@/lib/contracts/environment'
import { REPLY_ACTION } from '@/lib/domain/trial/episode'
import { toText } from '@/lib/values/json'
import { assertConversationOptions } from '../load/eval-schema'
import { joinInstructions } from '../load/resolve-eval'
import { ConversationState } from './state'

const DEFAULT_MAX_REPLIES = 10

/** What the runner has to know of a conversation, to connect its model and to pin it. */
export interface ConversationSettings {
  customer: Customer
  maxReplies: number
}

type ConversationAction = Action<z.ZodObject, ConversationState>

interface ConversationEnvironment extends Environment<
  unknown,
  unknown,
  ConversationState,
  unknown,
  Conversation
> {
  conversation: ConversationSettings
}

const REPLY: ConversationAction = {
  description: 'Say something to the customer. The result is their answer.',
  arguments: z.object({ message: z.string().trim().min(1) }),
  run: ({ message }, state) => state.reply(String(message)),
}

export function conversationOf(environment: Environment | undefined): ConversationSettings | null {
  return (environment as Partial<ConversationEnvironment> | undefined)?.conversation ?? null
}

export function createConversationEnvironment(options: AnyConversationOptions): ConversationEnvironment {
  assertConversationOptions(options)
  const { customer, maxReplies = DEFAULT_MAX_REPLIES, instructions, limits } = options
  const ownActions = Object.entries(options.actions ?? {}).map(
    ([name, action]): [string, ConversationAction] => [
      name,
      { ...action, run: (args, { world }) => action.run(args, world) },
    ],
  )
  return {
    conversation: { customer, maxReplies },
    instructions,
    limits,
    setup: async (task) => new ConversationState((await options.setup?.(task)) ?? null, maxReplies),
    async reset(state, task) {
      const brief = toText((options.brief ? options.brief(task) : task.input) ?? '').trim()
      if (!brief) throw new Error(`the Task "${task.name}" gives the customer no brief`)
      const briefing = joinInstructions(customer.instructions, `Your brief:\n${brief}`)
      return { observation: await state.open(briefing, options.opening?.(task)) }
    },
    actions: { [REPLY_ACTION]: REPLY, ...Object.fromEntries(ownActions) },
    snapshot: async ({ conversation, world }) => ({
      conversation,
      world: options.snapshot ? await options.snapshot(world) : world,
    }),
    teardown: ({ world }) => options.teardown?.(world),
  }
}
