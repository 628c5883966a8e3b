import { z } from 'zod'
import type { FailureCode } from '@/lib/domain/execution'
import { oneLine } from '@/lib/domain/format'
import type { HttpReply } from './http'
import { withoutKeys } from './keys'
import { ModelFailure } from './model'

const MAX_DETAIL_LENGTH = 500

const errorBodySchema = z.object({
  error: z.union([
    z.string().transform((message) => ({ message, code: null })),
    z.object({ message: z.string(), code: z.int().min(400).max(599).nullable().catch(null) }),
  ]),
})

/** OpenRouter puts an error that came midway into the choice. */
const brokenChoiceSchema = z.object({ choices: z.tuple([errorBodySchema], z.unknown()) })

/** OpenRouter answers 403 to a prompt that its moderation flagged, and the key is not at fault. */
const flaggedSchema = z.object({ error: z.object({ metadata: z.object({ reasons: z.array(z.string()) }) }) })

function codeOfStatus(status: number): FailureCode {
  if (status === 401 || status === 403) return 'authentication'
  if (status === 408) return 'timeout'
  if (status === 429) return 'rate_limited'
  return status >= 300 && status < 500 ? 'invalid_request' : 'provider_unavailable'
}

/** The header holds either seconds or a date. */
export function parseRetryAfter(header: string | undefined, now: number): number | null {
  if (!header) return null
  const ms = Number.isNaN(Number(header)) ? Date.parse(header) - now : Number(header) * 1000
  return Number.isNaN(ms) ? null : Math.max(0, ms)
}

/** For a response that holds no reply. Some gateways send those with status 200, and the real one in the body. */
export function failureOfResponse(
  response: HttpReply,
  json: unknown,
  { name, keyVariable }: { name: string; keyVariable: string | null },
): ModelFailure {
  const { status, retryAfter, body } = response
  const error = (errorBodySchema.safeParse(json).data ?? brokenChoiceSchema.safeParse(json).data?.choices[0])
    ?.error
  const code = flaggedSchema.safeParse(json).success
    ? 'invalid_request'
    : codeOfStatus(status < 300 ? (error?.code ?? status) : status)
  const detail = oneLine(withoutKeys(error?.message ?? body), MAX_DETAIL_LENGTH) || 'no reason given'
  const answered = `${name} answered HTTP ${status}${status < 300 ? ' with no reply' : ''}: ${detail}`
  const advice = keyVariable
    ? `The key was refused: check ${keyVariable}.`
    : 'The endpoint wants a key: name its environment variable in `keyVariable`.'
  const message = code === 'authentication' ? `${advice} ${answered}` : answered
  return new ModelFailure(code, message, status, parseRetryAfter(retryAfter, Date.now()))
}
