import { z } from 'zod'
import { isModelStop } from '@/lib/domain/trial/model-stop'
import { oneLine } from '@/lib/values/format'
import { type HttpReply, readRetryAfter } from './http'
import { withoutSecrets } from './keys'
import { ModelFailure, ModelStopped } from './model'
import { describeError, findCause, type ProviderError, providerErrorSchema } from './provider-error'

const MAX_DETAIL_LENGTH = 500
const UNKNOWN_MODEL =
  'The provider knows no such model: check its name, and any base URL, which most often ends in /v1.'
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

/** For a response that holds no reply. */
export function failureOfResponse(
  response: HttpReply,
  json: unknown,
  { name, keyAdvice }: { name: string; keyAdvice: string },
): ModelFailure {
  const { status, headers, body } = response
  const retryAfterMs = readRetryAfter(headers, Date.now())
  const error = errorIn(response, json)
  const cause = findCause(status, error, retryAfterMs !== null)
  const detail =
    oneLine(withoutSecrets(error ? describeError(error) : body), MAX_DETAIL_LENGTH) || 'no reason given'
  const answered = `${name} answered HTTP ${status}${status < 300 ? ' with no reply' : ''}: ${detail}`
  if (isModelStop(cause)) return new ModelStopped(cause, answered, status)
  const advice: Record<string, string> = {
    authentication: keyAdvice,
    no_credit: NO_CREDIT,
    unknown_model: UNKNOWN_MODEL,
  }
  // Like a refused key, a lack of credit would fail every later call, so it too stops the Job.
  const code = cause === 'no_credit' ? 'authentication' : cause
  return new ModelFailure(code, [advice[cause], answered].filter(Boolean).join(' '), status, retryAfterMs)
}
