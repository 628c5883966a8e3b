import { UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import type { Message, ModelCallRecord } from '@/lib/domain/trial/episode'
import { parseJson } from '@/lib/values/json'
import { ExecutionFailure } from '../failure'
import { jsonCopy, storableJson } from '../frozen'
import { withoutProviderParts } from '../models/ai-sdk/prompt'
import {
  type CallRequest,
  describeUnknownCost,
  type Model,
  ModelFailure,
  ModelStopped,
  type PricedAnswer,
  SlowAnswer,
} from '../models/model'
import { withRetries } from '../models/retry'
import type { AgentClock, Stopwatch } from './clock'
import type { Episode } from './episode'

/** Messages are kept as JSON text, because a Harness may change the objects once the call is made. */
interface SentRequest {
  messages: string[]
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
  private previous: string[] = []

  constructor(
    private readonly episode: Episode,
    private readonly clock: AgentClock,
  ) {}

  /** `hasBegun` tells that part of a reply has reached the Agent, so that the call cannot be tried again. */
  complete(model: Model, request: CallRequest, hasBegun = (): boolean => false): Promise<PricedAnswer> {
    const call = this.callUntilAnswered(model, request, hasBegun)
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
    hasBegun: () => boolean,
  ): Promise<PricedAnswer> {
    const { episode, clock } = this
    const { signal } = episode
    const sent = {
      messages: request.messages.map((message) => storableJson(withoutProviderParts(message))),
      tools: (request.tools ?? []).map((tool) => String(tool.name)),
    }
    if (model.costUnknown) this.refuseCostLimit(model)
    episode.beginModelCall()
    this.firstModel ??= model
    const [answer, watch] = await withRetries((whileHeld) => model.call(request, signal, whileHeld), {
      signal,
      clock,
      onFailure: (error, watch) => this.record(watch, sent, responseOfError(error, model.name)),
      mayRetry: (error) => !(error instanceof SlowAnswer) && !hasBegun(),
    }).catch((error: unknown) => this.giveUp(error))
    this.record(watch, sent, responseOfAnswer(answer, model.name))
    episode.modelStop = answer.stop
    this.charge(model, answer)
    return answer
  }

  private giveUp(error: unknown): never {
    const { episode } = this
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

  /** Stores only what is new since the previous request or, where history was rewritten, the whole of it. */
  private record(watch: Stopwatch, { messages, tools }: SentRequest, response: Response): void {
    const { episode, previous } = this
    const offset = previous.every((text, index) => text === messages[index]) ? previous.length : 0
    this.previous = messages
    episode.turn += 1
    episode.append(watch, {
      kind: 'model.call',
      turn: episode.turn,
      messages: messages.slice(offset).map((text) => parseJson(text) as Message),
      messages_offset: offset,
      message_count: messages.length,
      tools,
      ...response,
    })
  }
}
