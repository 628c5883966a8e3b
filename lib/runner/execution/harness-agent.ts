import type { HarnessAgent, ModelRequest } from '@/lib/sdk/harness'
import { ExecutionFailure } from '../failure'
import { toLanguageModel } from '../models/ai-sdk/language-model'
import type { Answer } from '../models/model'
import type { Episode } from './episode'
import type { RecordedModel } from './recorded-model'

type Identity = Pick<HarnessAgent, 'name' | 'model' | 'instructions'>

/** The Agent's model as a Harness gets it: in our own shape, and in the AI SDK's. */
export function harnessAgent(
  identity: Identity,
  model: RecordedModel | null,
  episode: Episode,
): HarnessAgent {
  function ask(request: ModelRequest): Promise<Answer> {
    if (model) return model.complete(request)
    const problem = `The Agent "${identity.name}" called its model, but has no \`model\`.`
    return Promise.reject(episode.fail(new ExecutionFailure('configuration', problem)))
  }

  return {
    ...identity,
    async complete(request) {
      const { text, toolCalls, finishReason, message } = await ask(request)
      return { text, toolCalls, finishReason, message }
    },
    languageModel: toLanguageModel(identity.model ?? 'none', ask),
  }
}
