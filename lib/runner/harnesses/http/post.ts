import { messageOf } from '@/lib/domain/errors'
import type { FailureCode } from '@/lib/domain/trial/execution'
import { stopOfError } from '@/lib/domain/trial/model-stop'
import { ExecutionFailure } from '../../failure'
import {
  type HttpReply,
  HttpTooLarge,
  postJson,
  readRetryAfter,
  readWhole,
  rootCause,
} from '../../models/http'
import { ModelFailure, ModelStopped } from '../../models/model'
import type { ServiceAddress } from './address'
import { quote, readReply, type ServiceReply } from './reply'

const MAX_REPLY_MEGABYTES = 10
/** With these, the request never reached the service. */
const NOT_CONNECTED = [
  'ECONNREFUSED',
  'ENOTFOUND',
  'EAI_AGAIN',
  'EHOSTUNREACH',
  'ENETUNREACH',
  'UND_ERR_CONNECT_TIMEOUT',
]

/** The service did no work on the request, so it cost nothing and is safe to send again. */
export class RequestNotAccepted extends ModelFailure {}

/** A 500 is the Agent's own crash. Any other 3xx or 4xx means that the eval and the service do not fit. */
function codeOfStatus(status: number): FailureCode {
  if (status === 401 || status === 403) return 'authentication'
  if (status === 429) return 'rate_limited'
  if (status === 408 || status === 504) return 'timeout'
  if (status === 502 || status === 503) return 'provider_unavailable'
  return status >= 500 ? 'harness_failed' : 'configuration'
}

function failureOfStatus({ status, body, headers }: HttpReply, label: string): ExecutionFailure {
  const code = codeOfStatus(status)
  const advice = code === 'authentication' ? 'Check `keyVariable` and `headerVariables`. ' : ''
  const message = `${advice}${label} answered HTTP ${status}: ${quote(body)}`
  // A service may pass on its own model's error.
  const stop = status === 401 || status === 429 ? null : stopOfError(body)
  if (stop) return new ModelStopped(stop, message, status)
  if (status !== 429 && status !== 503) return new ExecutionFailure(code, message)
  return new RequestNotAccepted(code, message, status, readRetryAfter(headers, Date.now()))
}

function failureOfTransport(error: unknown, label: string): ExecutionFailure {
  if (error instanceof HttpTooLarge) {
    return new ExecutionFailure('harness_failed', `${label} answered with over ${MAX_REPLY_MEGABYTES} MB.`)
  }
  const cause = rootCause(error) as NodeJS.ErrnoException
  return NOT_CONNECTED.includes(cause.code ?? '')
    ? new RequestNotAccepted(
        'provider_unavailable',
        `${label} could not be reached: ${messageOf(cause)}`,
        null,
        null,
      )
    : new ExecutionFailure('provider_unavailable', `${label} gave no whole answer: ${messageOf(cause)}`)
}

/** Makes exactly one HTTP call, which has as long as the Agent does. */
export async function postToService(
  { url, label, headers }: ServiceAddress,
  body: string,
  signal: AbortSignal,
): Promise<ServiceReply> {
  const response = await postJson(url, body, { headers, signal })
    .then((head) => readWhole(head, MAX_REPLY_MEGABYTES * 1_000_000))
    .catch((error: unknown) => {
      throw signal.aborted ? signal.reason : failureOfTransport(error, label)
    })
  if (response.status >= 300) throw failureOfStatus(response, label)
  return readReply(response.body, label)
}
