import type { HarnessAgent } from '@/lib/contracts/harness'
import { ExecutionFailure } from '../failure'
import { toLanguageModel } from '../models/ai-sdk/language-model'
import type { Answer, RelayableRequest } from '../models/model'
import type { Episode } from './episode'
import type { RecordedModel } from './recorded-model'

type Identity = Pick<HarnessAgent, 'name' | 'model' | 'instructions'>

export type Ask = (request: RelayableRequest) => Promise<Answer>

export function createAsk(agentName: string, model: RecordedModel | null, episode: Episode): Ask {
  if (model) return (request) => model.complete(request)
  const problem = `The Agent "${agentName}" called its model, but has no \`model\`.`
  return () => Promise.reject(episode.fail(new ExecutionFailure('configuration', problem)))
}

/** The Agent's model as a Harness gets it: in our own shape, and in the AI SDK's. */
export function harnessAgent(
  identity: Identity,
  model: RecordedModel | null,
  episode: Episode,
): HarnessAgent {
  const ask = createAsk(identity.name, model, episode)
  return {
    ...identity,
    async complete(request) {
      const { text, toolCalls, finishReason, message } = await ask(request)
      return { text, toolCalls, finishReason, message }
    },
    languageModel: toLanguageModel(identity.model ?? 'none', ask),
  }
}
