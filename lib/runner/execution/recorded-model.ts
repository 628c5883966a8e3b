import { setTimeout as sleep } from 'node:timers/promises'
import { UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import { type Message, messageSchema, type ModelCallRecord } from '@/lib/domain/trial/episode'
import { parseJson } from '@/lib/values/json'
import { ExecutionFailure } from '../failure'
import { jsonCopy, storableJson } from '../frozen'
import {
  describeUnknownCost,
  type Model,
  ModelFailure,
  ModelStopped,
  type PricedAnswer,
  type RelayableRequest,
  SlowAnswer,
} from '../models/model'
import { withRepairedCalls } from '../models/repair-calls'
import { waitBeforeRetry } from '../models/retry'
import type { AgentClock } from './clock'
import { type Episode, startStopwatch, type Stopwatch } from './episode'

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
  }
}

function responseOfError(error: unknown, model: string): Response {
  const outcome =
    error instanceof ModelFailure
      ? { error: error.message, http_status: error.httpStatus, ...error.spent }
      : { error: 'The episode ended before the model had answered.', http_status: null }
  return { model, text: '', tool_calls: [], finish_reason: null, usage: UNREPORTED_CALL, ...outcome }
}

function assertMessages(messages: readonly Message[]): void {
  if (Array.isArray(messages) && messages.every((message) => messageSchema.safeParse(message).success)) return
  throw new TypeError("agent.complete() takes { messages }, a list in OpenAI's chat shape.")
}

/** An Agent's model within one episode: every try is recorded, and every answer is charged. */
export class RecordedModel {
  /** As the responses named them. */
  readonly answered = new Set<string>()
  private readonly inFlight = new Set<Promise<unknown>>()
  private previous: string[] = []

  constructor(
    private readonly model: Model,
    private readonly episode: Episode,
    private readonly clock: AgentClock,
  ) {}

  complete(request: RelayableRequest): Promise<PricedAnswer> {
    const call = this.callUntilAnswered(request)
    const forget = (): boolean => this.inFlight.delete(call)
    this.inFlight.add(call)
    call.then(forget, forget)
    return call
  }

  /** Calls that the Harness left behind may be billed, so they belong in the record too. */
  async settle(): Promise<void> {
    await Promise.allSettled(this.inFlight)
  }

  private async callUntilAnswered(given: RelayableRequest): Promise<PricedAnswer> {
    const { episode, model } = this
    assertMessages(given.messages)
    const request = { ...given, messages: withRepairedCalls(given) }
    const sent = {
      messages: request.messages.map(storableJson),
      tools: (request.tools ?? []).map((tool) => String(tool.name)),
    }
    if (model.costUnknown) this.refuseCostLimit()
    episode.beginModelCall()
    episode.modelStop = null
    for (let tries = 1; ; tries += 1) {
      const thisTry = { watch: startStopwatch(), held: false }
      let answer: PricedAnswer
      try {
        answer = await model.call(request, episode.signal, async (wait) => {
          thisTry.held = true
          await this.clock.pauseDuring(Date.now(), wait)
          Object.assign(thisTry, { watch: startStopwatch(), held: false })
        })
      } catch (error) {
        // A call that was still held back was never sent.
        if (thisTry.held) throw error
        this.record(thisTry.watch, sent, responseOfError(error, model.name))
        await this.waitOrGiveUp(
          error,
          request.relay?.begun ? null : waitBeforeRetry(error, tries),
          thisTry.watch,
        )
        continue
      }
      this.record(thisTry.watch, sent, responseOfAnswer(answer, model.name))
      episode.modelStop = answer.stop
      this.charge(answer)
      return answer
    }
  }

  private async waitOrGiveUp(error: unknown, waitMs: number | null, watch: Stopwatch): Promise<void> {
    const { episode } = this
    if (error instanceof SlowAnswer) {
      episode.reachLimit('max_seconds')
      episode.signal.throwIfAborted()
    }
    if (waitMs === null) {
      if (!(error instanceof ModelFailure)) throw error
      episode.turnsTaken -= 1
      // A Harness can recover from a request that was refused, say by shortening it.
      if (error.code !== 'invalid_request') throw episode.fail(error)
      episode.refusal = error
      if (error instanceof ModelStopped) episode.modelStop = error.stop
      throw error
    }
    const wait = sleep(waitMs, null, { signal: episode.signal }).catch(() => episode.signal.throwIfAborted())
    await this.clock.pauseDuring(watch.startedAt, wait)
  }

  private charge({ model, usage, estimatedCostUsd }: PricedAnswer): void {
    if (model !== null) this.answered.add(model)
    const costUsd = usage.cost_usd ?? estimatedCostUsd
    if (costUsd === null) this.refuseCostLimit()
    else this.episode.charge(costUsd)
  }

  private refuseCostLimit(): void {
    const { episode, model } = this
    if (episode.limits.costUsd === undefined) return
    throw episode.fail(new ExecutionFailure('configuration', describeUnknownCost(model)))
  }

  /** Stores only what is new since the previous request or, where history was rewritten, the whole of it. */
  private record(watch: Stopwatch, { messages, tools }: SentRequest, response: Response): void {
    const { episode, previous } = this
    const offset = previous.every((text, index) => text === messages[index]) ? previous.length : 0
    this.previous = messages
    episode.turn += 1
    episode.append(watch, (head) => ({
      ...head,
      kind: 'model.call',
      turn: episode.turn,
      messages: messages.slice(offset).map((text) => parseJson(text) as Message),
      messages_offset: offset,
      message_count: messages.length,
      tools,
      ...response,
    }))
  }
}
