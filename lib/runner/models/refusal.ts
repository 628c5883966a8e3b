import { z } from 'zod'
import { oneLine } from '@/lib/domain/format'
import type { HttpReply } from './http'
import { withoutKeys } from './keys'
import { ModelFailure } from './model'
import { findCause, providerErrorSchema } from './provider-error'

const MAX_DETAIL_LENGTH = 500
const NOT_FOUND = "(Check the model's name, and any base URL, which most often ends in /v1.)"
const NO_CREDIT = 'The account is out of credit or at its spending limit: raise it, then resume the Job.'

const errorBodySchema = z.object({
  error: z.preprocess(
    (error) => (typeof error === 'string' ? { message: error } : error),
    providerErrorSchema,
  ),
})

/** OpenRouter puts an error that came midway into the choice. */
const brokenChoiceSchema = z.object({ choices: z.tuple([errorBodySchema], z.unknown()) })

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
  const error = (errorBodySchema.safeParse(json).data ?? brokenChoiceSchema.safeParse(json).data?.choices[0])
    ?.error
  const cause = findCause(status, error, retryAfterMs !== null)
  const detail = oneLine(withoutKeys(error?.message ?? body), MAX_DETAIL_LENGTH) || 'no reason given'
  const answered = `${name} answered HTTP ${status}${status < 300 ? ' with no reply' : ''}: ${detail}`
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
