import type { AddArtifactStep } from '@/lib/domain/recorder'
import { sumUsage, type Usage, usageOfCall } from '@/lib/domain/spend/usage'
import type { CustomerTurn, Message } from '@/lib/domain/trial/episode'
import { isTruncation } from '@/lib/domain/trial/model-stop'
import { stringifyJson } from '@/lib/values/json'
import type { AgentClock } from '../execution/clock'
import { ExecutionFailure } from '../failure'
import { valueWithoutSecrets } from '../models/keys'
import { askUntilAnswered, type CallLog } from '../models/logged-call'
import { type Model, ModelFailure } from '../models/model'

export interface CustomerModel {
  model: Model
  simulated: boolean
}

/** The customer's model within one episode. Neither its time nor its cost is the Agent's. */
export class RecordedCustomer {
  private readonly log: CallLog
  private callsRecorded = 0
  private waiting = false

  constructor(
    private readonly customer: CustomerModel,
    private readonly clock: AgentClock,
    private readonly signal: AbortSignal,
  ) {
    this.log = { endpoint: customer.model.endpoint, messages: [], calls: [] }
  }

  get usage(): Usage {
    return { ...sumUsage(this.log.calls.map(usageOfCall)), executions_unrecorded: Number(this.waiting) }
  }

  /** The last request, which holds all the others, and every try's answer. */
  get artifact(): Pick<AddArtifactStep, 'path' | 'role' | 'media_type' | 'content'> {
    const content = stringifyJson(valueWithoutSecrets(this.log), 2)
    return { path: 'customer.json', role: 'log', media_type: 'application/json', content }
  }

  async ask(messages: Message[]): Promise<string> {
    this.log.messages = messages
    this.waiting = true
    try {
      const answer = askUntilAnswered(this.customer.model, this.log, this.signal)
      await this.clock.pauseDuring(Date.now(), answer)
      const { text, stop } = await answer
      // These are not a customer's words, and the Agent must not be scored on its answer to them.
      if (stop === 'refusal') throw new Error("the customer's model refused, or a content filter blocked it")
      if (isTruncation(stop))
        throw new Error("the customer's reply was cut off, by its `maxOutputTokens` or a full context")
      return text
    } catch (error) {
      this.signal.throwIfAborted()
      if (!(error instanceof ModelFailure)) throw error
      throw new ExecutionFailure(error.code, `The customer's model failed: ${error.message}`)
    } finally {
      this.waiting = false
    }
  }

  /** The usage of the calls made since this was last called. */
  takeNewUsage(): CustomerTurn {
    const calls = this.log.calls.slice(this.callsRecorded)
    this.callsRecorded += calls.length
    return { simulated: this.customer.simulated, usage: sumUsage(calls.map(usageOfCall)) }
  }
}
