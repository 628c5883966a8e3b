import { FAILURES } from '@/lib/domain/trial/execution'
import type { Answer } from '@/lib/wire/protocol'
import { ModelFailure, type PricedAnswer, type WhileHeld } from './model'
import { type Pricing, tokensOfAnswer } from './prices'
import { Throttle, throttleOf } from './throttle'

interface MeterOptions {
  modelId: string
  /** Calls to one address share its rate limit. */
  address: string
  pricing: Pricing
  mayReportCost: boolean
}

/** Paces and prices the calls to one model, whoever writes them. */
export class Meter {
  private readonly throttle: Throttle
  /** One model can be down while the endpoint's others answer. */
  private readonly outage = new Throttle()
  /** Null until an answer shows it, for a model that may state its cost. */
  private hasCost: boolean | null

  constructor(private readonly options: MeterOptions) {
    this.throttle = throttleOf(options.address)
    this.hasCost = options.pricing.has(options.modelId) ? true : options.mayReportCost ? null : false
  }

  get costUnknown(): boolean {
    return this.hasCost === false
  }

  async measure(
    call: () => Promise<Answer>,
    signal: AbortSignal,
    whileHeld: WhileHeld = (wait) => wait,
  ): Promise<PricedAnswer> {
    for (const gate of [this.outage, this.throttle]) {
      const held = gate.admit(signal)
      if (held) await whileHeld(held)
    }
    const sentAt = performance.now()
    try {
      const answer = await call()
      this.throttle.answered()
      const estimatedCostUsd = this.estimate(answer)
      this.hasCost ||= (answer.usage.cost_usd ?? estimatedCostUsd) !== null
      return { estimatedCostUsd, ...answer }
    } catch (error) {
      if (error instanceof ModelFailure) this.noteFailure(error, sentAt)
      throw error
    }
  }

  private noteFailure(failure: ModelFailure, sentAt: number): void {
    const { used, code, retryAfterMs } = failure
    if (used)
      failure.spent = { usage: used.usage, estimated_cost_usd: this.estimate({ ...used, model: null }) }
    if (code === 'rate_limited') this.throttle.limited(sentAt, retryAfterMs)
    else if (FAILURES[code].retryable) this.outage.pause(retryAfterMs ?? 0)
  }

  private estimate(answer: Pick<Answer, 'usage' | 'model' | 'cacheWrites'>): number | null {
    const { pricing, modelId } = this.options
    const tokens = tokensOfAnswer(answer)
    return tokens && pricing.priceOf(tokens, answer.model ?? modelId)
  }
}
