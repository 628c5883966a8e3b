import { UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import type { ModelCallRecord } from '@/lib/domain/trial/episode'
import { FAILURES } from '@/lib/domain/trial/execution'
import { type KnownMessage, RequestHistory } from '@/lib/formats/request-history'
import { ExecutionFailure } from '../failure'
import { jsonCopy } from '../frozen'
import { withoutProviderParts } from '../models/ai-sdk/prompt'
import {
  type CallRequest,
  describeUnknownCost,
  type Model,
  ModelFailure,
  ModelStopped,
  type PricedAnswer,
  signalOfWaits,
  SlowAnswer,
  type WhileHeld,
} from '../models/model'
import { withRetries } from '../models/retry'
import type { AgentClock, Stopwatch } from './clock'
import type { Episode } from './episode'

interface SentRequest {
  messages: KnownMessage[]
  tools: string[]
}

type Response = Pick<
  ModelCallRecord,
  | 'model'
  | 'text'
  | 'reasoning'
  | 'tool_calls'
  | 'finish_reason'
  | 'usage'
  | 'estimated_cost_usd'
  | 'http_status'
  | 'error'
  | 'warnings'
>

function responseOfAnswer(answer: PricedAnswer, requested: string): Response {
  return {
    model: answer.model ?? requested,
    text: answer.text,
    reasoning: answer.reasoning,
    tool_calls: jsonCopy(answer.toolCalls),
    finish_reason: answer.finishReason,
    usage: answer.usage,
    estimated_cost_usd: answer.estimatedCostUsd,
    error: null,
    ...(answer.warnings?.length && { warnings: answer.warnings }),
  }
}

function responseOfError(error: unknown, model: string): Response {
  const outcome =
    error instanceof ModelFailure
      ? { error: error.message, http_status: error.httpStatus, ...error.spent }
      : { error: 'The episode ended before the model had answered.', http_status: null }
  return { model, text: '', tool_calls: [], finish_reason: null, usage: UNREPORTED_CALL, ...outcome }
}

/** An Agent's model calls within one episode: every try is recorded, and every answer is charged. */
export class RecordedCalls {
  /** As the responses named them. */
  readonly answered = new Set<string>()
  firstModel: Model | null = null
  private readonly inFlight = new Set<Promise<unknown>>()
  private readonly history = new RequestHistory(jsonCopy)

  constructor(
    private readonly episode: Episode,
    private readonly clock: AgentClock,
  ) {}

  /** `textSoFar` is null until part of a reply has reached the Agent. The call then cannot be tried again, and keeps that part. */
  complete(model: Model, request: CallRequest, textSoFar = (): string | null => null): Promise<PricedAnswer> {
    const call = this.callUntilAnswered(model, request, textSoFar)
    const forget = (): boolean => this.inFlight.delete(call)
    this.inFlight.add(call)
    call.then(forget, forget)
    return call
  }

  /** Calls that the Harness left behind may be billed, so they belong in the record too. */
  async settle(): Promise<void> {
    await Promise.allSettled(this.inFlight)
  }

  private async callUntilAnswered(
    model: Model,
    request: CallRequest,
    textSoFar: () => string | null,
  ): Promise<PricedAnswer> {
    const { episode, clock } = this
    const { signal } = episode
    const sent = {
      messages: clock.recording(() => this.history.identify(request.messages.map(withoutProviderParts))),
      tools: (request.tools ?? []).map((tool) => String(tool.name)),
    }
    if (model.costUnknown) this.refuseCostLimit(model)
    episode.beginModelCall()
    this.firstModel ??= model
    const [answer, watch] = await withRetries(
      (whileHeld) => model.call(request, signal, this.notingOutage(model, whileHeld)),
      {
        signal: signalOfWaits(request, signal),
        clock,
        onFailure: (error, watch) => {
          if (error instanceof ModelFailure) episode.outage = FAILURES[error.code].retryable ? error : null
          this.record(watch, sent, { ...responseOfError(error, model.name), text: textSoFar() ?? '' })
        },
        mayRetry: (error) => !(error instanceof SlowAnswer) && textSoFar() === null,
      },
    ).catch((error: unknown) => this.giveUp(error, request))
    episode.outage = null
    this.record(watch, sent, responseOfAnswer(answer, model.name))
    episode.modelStop = answer.stop
    this.charge(model, answer)
    return answer
  }

  private notingOutage({ name }: Model, whileHeld: WhileHeld): WhileHeld {
    const { episode } = this
    return async (wait) => {
      const problem = `The Agent gave up on a call to ${name} while its provider had asked for a pause.`
      const held = new ExecutionFailure('rate_limited', problem)
      episode.outage ??= held
      await whileHeld(wait)
      if (episode.outage === held) episode.outage = null
    }
  }

  private giveUp(error: unknown, { abandoned }: CallRequest): never {
    const { episode } = this
    const wasHeldUp = abandoned?.aborted && error === abandoned.reason && !episode.signal.aborted
    if (wasHeldUp) episode.turnsTaken -= 1
    if (error instanceof SlowAnswer) {
      episode.reachLimit('max_seconds')
      episode.signal.throwIfAborted()
    }
    if (!(error instanceof ModelFailure)) throw error
    episode.turnsTaken -= 1
    // A Harness can recover from a request that was refused, say by shortening it.
    if (error.code !== 'invalid_request') throw episode.fail(error)
    episode.refusal = error
    if (error instanceof ModelStopped) episode.modelStop = error.stop
    throw error
  }

  private charge(requested: Model, { model, usage, estimatedCostUsd }: PricedAnswer): void {
    if (model !== null) this.answered.add(model)
    const costUsd = usage.cost_usd ?? estimatedCostUsd
    if (costUsd === null) this.refuseCostLimit(requested)
    else this.episode.charge(costUsd)
  }

  private refuseCostLimit(model: Model): void {
    const { episode } = this
    if (episode.limits.costUsd === undefined) return
    throw episode.fail(new ExecutionFailure('configuration', describeUnknownCost(model)))
  }

  private record(watch: Stopwatch, { messages, tools }: SentRequest, response: Response): void {
    const { episode } = this
    episode.turn += 1
    episode.append(watch, {
      kind: 'model.call',
      turn: episode.turn,
      ...this.history.store(messages, episode.nextSequence),
      tools,
      ...response,
    })
  }
}
