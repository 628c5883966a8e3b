import type { HarnessAgent } from '@/lib/contracts/harness'
import { type Message, messageSchema } from '@/lib/domain/trial/episode'
import { ExecutionFailure } from '../failure'
import { toLanguageModel } from '../models/ai-sdk/language-model'
import { type FetchHandler, unrecorded } from '../models/global-fetch'
import type { CallRequest, Model, PricedAnswer } from '../models/model'
import { askThroughPauses } from '../models/paused-turn'
import { withRepairedCalls } from '../models/repair-calls'
import type { Episode } from './episode'
import type { RecordedCalls } from './recorded-calls'

type Identity = Pick<HarnessAgent, 'name' | 'model' | 'instructions'>

/** Calls the Agent's model. */
export type Ask = (request: CallRequest) => Promise<PricedAnswer>

function assertMessages(messages: readonly Message[]): void {
  if (Array.isArray(messages) && messages.every((message) => messageSchema.safeParse(message).success)) return
  throw new TypeError("agent.complete() takes { messages }, a list in OpenAI's chat shape.")
}

export function createAsk(
  agentName: string,
  model: Model | null,
  calls: RecordedCalls,
  episode: Episode,
): Ask {
  return async (request) => {
    if (!model) {
      const problem = `The Agent "${agentName}" called its model, but has no \`model\`.`
      throw episode.fail(new ExecutionFailure('configuration', problem))
    }
    assertMessages(request.messages)
    const messages = withRepairedCalls(request)
    return askThroughPauses((each) => calls.complete(model, each), { ...request, messages })
  }
}

/** The Agent's model as a Harness gets it: in our own shape, in the AI SDK's, and beneath a client of its own. */
export function harnessAgent(identity: Identity, ask: Ask, handleFetch: FetchHandler): HarnessAgent {
  return {
    async complete(request) {
      const { text, toolCalls, finishReason, message } = await ask(request)
      return { text, toolCalls, finishReason, message }
    },
    languageModel: toLanguageModel(identity.model ?? 'none', ask),
    fetch: (input, init) => unrecorded(() => handleFetch(fetch, input, init)),
    ...identity,
  }
}
