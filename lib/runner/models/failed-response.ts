import { z } from 'zod'
import { isModelStop } from '@/lib/domain/trial/model-stop'
import { oneLine } from '@/lib/values/format'
import type { HttpReply } from './http'
import { withoutSecrets } from './keys'
import { ModelFailure, ModelStopped } from './model'
import { describeError, findCause, type ProviderError, providerErrorSchema } from './provider-error'

const MAX_DETAIL_LENGTH = 500
const NOT_FOUND = "(Check the model's name, and any base URL, which most often ends in /v1.)"
const NO_CREDIT = 'The account is out of credit or at its spending limit: raise it, then resume the Job.'

const errorBodySchema = z.object({
  error: z.preprocess(
    (error) => (typeof error === 'string' ? { message: error } : error),
    providerErrorSchema,
  ),
})

const wrappedErrorSchema = z.union([
  errorBodySchema.transform(({ error }) => error),
  // Gemini answers with a list.
  z.tuple([errorBodySchema], z.unknown()).transform(([{ error }]) => error),
  // OpenRouter puts an error that came midway into the choice.
  z.object({ choices: z.tuple([errorBodySchema], z.unknown()) }).transform(({ choices }) => choices[0].error),
  // Mistral, Bedrock and older vLLM do not wrap theirs.
  providerErrorSchema,
])

/** An error that is not in JSON, or in a shape of its own, is its text. */
function errorIn({ status, body }: HttpReply, json: unknown): ProviderError | undefined {
  return (
    wrappedErrorSchema.safeParse(json).data ??
    (status >= 400 ? providerErrorSchema.parse({ message: body }) : undefined)
  )
}

function adviseOnKey(keyVariable: string | null): string {
  return keyVariable
    ? `The key was refused: check ${keyVariable}.`
    : 'The endpoint wants a key: name its environment variable in `keyVariable`.'
}

/** For a response that holds no reply. */
export function failureOfResponse(
  response: HttpReply,
  json: unknown,
  { name, keyVariable }: { name: string; keyVariable: string | null },
): ModelFailure {
  const { status, retryAfterMs, body } = response
  const error = errorIn(response, json)
  const cause = findCause(status, error, retryAfterMs !== null)
  const detail =
    oneLine(withoutSecrets(error ? describeError(error) : body), MAX_DETAIL_LENGTH) || 'no reason given'
  const answered = `${name} answered HTTP ${status}${status < 300 ? ' with no reply' : ''}: ${detail}`
  if (isModelStop(cause)) return new ModelStopped(cause, answered, status)
  if (cause !== 'no_credit' && cause !== 'authentication')
    return new ModelFailure(
      cause,
      status === 404 ? `${answered} ${NOT_FOUND}` : answered,
      status,
      retryAfterMs,
    )
  // Like a refused key, a lack of credit would fail every later call, so it too stops the Job.
  const advice = cause === 'no_credit' ? NO_CREDIT : adviseOnKey(keyVariable)
  return new ModelFailure('authentication', `${advice} ${answered}`, status, retryAfterMs)
}
