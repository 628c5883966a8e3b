import { z } from 'zod'
import type { FailureCode } from '@/lib/domain/trial/execution'
import { optionalFigures, optionalText } from './figures'

/** The fields of OpenAI's, Anthropic's and OpenRouter's errors that say more than the HTTP status. */
export const providerErrorSchema = z.object({
  message: z.string(),
  type: optionalText,
  code: z
    .union([z.string(), z.int().min(400).max(599)])
    .nullish()
    .catch(null),
  details: optionalFigures({ error_code: optionalText }),
  metadata: optionalFigures({ reasons: z.unknown().optional() }),
})
type ProviderError = z.infer<typeof providerErrorSchema>

const NO_CREDIT_CODE =
  /^(insufficient_quota|credit_balance_exhausted)$|_(spend|usage)_limit_(exceeded|reached)$/
/** Anthropic gives these a 400 with no code of their own. */
const NO_CREDIT_MESSAGE = /^(Your credit balance is too low|You have reached your specified .*usage limits)/

/** OpenAI and Anthropic say so with the 429 of a rate limit, though no wait will help. */
function isOutOfCredit({ message, type, code, details }: ProviderError): boolean {
  const names = [type, code, details?.error_code]
  return names.some((name) => NO_CREDIT_CODE.test(String(name))) || NO_CREDIT_MESSAGE.test(message)
}

/** OpenRouter answers 403 when its moderation or a guardrail turns one prompt away, and the key is not at fault. */
function isPromptBlocked({ message, metadata }: ProviderError): boolean {
  return Array.isArray(metadata?.reasons) || message.startsWith('Request blocked')
}

function codeOfStatus(status: number): FailureCode {
  if (status === 401 || status === 403) return 'authentication'
  if (status === 408) return 'timeout'
  if (status === 429) return 'rate_limited'
  // The providers' own clients try a 409 again, as they do a 5xx.
  return status >= 300 && status < 500 && status !== 409 ? 'invalid_request' : 'provider_unavailable'
}

export function findCause(
  httpStatus: number,
  error: ProviderError | undefined,
  asksToWait: boolean,
): FailureCode | 'no_credit' {
  // Some gateways send an error with status 200, and the real one in the body.
  const status = httpStatus < 300 && typeof error?.code === 'number' ? error.code : httpStatus
  // OpenRouter asks for a wait when it is only the calls in flight that fill the budget.
  if (status === 402) return asksToWait ? 'rate_limited' : 'no_credit'
  if (error && isOutOfCredit(error)) return 'no_credit'
  return error && isPromptBlocked(error) ? 'invalid_request' : codeOfStatus(status)
}
