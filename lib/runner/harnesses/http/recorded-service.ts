import { randomUUID } from 'node:crypto'
import type { HarnessContext, Tool } from '@/lib/contracts/harness'
import { describeVersion } from '@/lib/domain/job/ending-cause'
import { NO_USAGE, sumUsage, UNREPORTED_CALL, type Usage, usageOfCall } from '@/lib/domain/spend/usage'
import { type Message, usageOfRecords } from '@/lib/domain/trial/episode'
import { stringifyJson } from '@/lib/values/json'
import type { AgentClock } from '../../execution/clock'
import type { Episode } from '../../execution/episode'
import { newMessages, recordMessages } from '../../execution/reported-messages'
import { type TotalsPricing, withReportedTotals } from '../../execution/reported-usage'
import { ExecutionFailure } from '../../failure'
import { ModelStopped } from '../../models/model'
import { withRetries } from '../../models/retry'
import type { ServiceAddress } from './address'
import { postToService, RequestNotAccepted } from './post'
import type { ServiceReply } from './reply'

export interface ServiceRequest {
  input: unknown
  instructions: string
  messages: readonly Message[]
  tools: readonly { type: 'function'; function: Tool }[]
}

interface ServiceOptions {
  episode: Episode
  clock: AgentClock
  /** What the eval's `setup` returned. */
  shared: unknown
  isConversation: boolean
  modelFree: boolean
  priceTotals?: TotalsPricing
}

/** Not a property of the context, so that an author's Harness cannot reach the episode. */
export const servicesByContext = new WeakMap<HarnessContext, RecordedService>()

/** An agent's service within one episode. Each post is a turn, and what the replies tell is recorded. */
export class RecordedService {
  /** Undefined until it has answered. Null if it named no version. */
  version: string | null | undefined
  /** Null until something was posted. */
  usage: Usage | null = null
  private readonly conversationId = randomUUID()

  constructor(readonly options: ServiceOptions) {}

  async ask(address: ServiceAddress, request: ServiceRequest): Promise<ServiceReply> {
    const { episode, modelFree, priceTotals } = this.options
    episode.beginModelCall()
    episode.turn += 1
    const before = this.usage ?? NO_USAGE
    // If no reply comes, the service may have spent money that we cannot see.
    this.usage = { ...before, executions_unrecorded: 1 }
    const body = stringifyJson({ conversation_id: this.conversationId, ...request })
    const reply = await this.postUntilAccepted(address, body)
    const spent = withReportedTotals(this.record(reply, request), reply.usage ?? {}, priceTotals)
    const usage = sumUsage([before, spent])
    this.usage = { ...usage, executions_unrecorded: Math.min(usage.executions_unrecorded, 1) }
    this.checkVersion(reply.version ?? null, address)
    this.charge(spent.cost_usd ?? (modelFree ? 0 : spent.estimated_cost_usd), address)
    return reply
  }

  /** Any other failure may have come after the service acted, so only a new execution can follow it. */
  private async postUntilAccepted(address: ServiceAddress, body: string): Promise<ServiceReply> {
    const { episode, clock } = this.options
    const { signal } = episode
    try {
      const mayRetry = (error: unknown): boolean => error instanceof RequestNotAccepted
      const [reply] = await withRetries(() => postToService(address, body, signal), {
        signal,
        clock,
        mayRetry,
      })
      return reply
    } catch (error) {
      throw error instanceof ExecutionFailure && !(error instanceof ModelStopped)
        ? episode.fail(error)
        : error
    }
  }

  /** Gives the model calls that the messages show, or else one. Their usage is unknown but for their number. */
  private record({ messages }: ServiceReply, request: ServiceRequest): Usage {
    const { episode, modelFree } = this.options
    const shown = usageOfRecords(
      recordMessages(episode, newMessages(messages ?? [], request.messages, this.version === undefined)),
    )
    return shown.calls > 0 || modelFree ? shown : usageOfCall({ usage: UNREPORTED_CALL })
  }

  private checkVersion(version: string | null, { label }: ServiceAddress): void {
    if (this.version === undefined) this.version = version
    if (version === this.version) return
    const change = `from ${describeVersion(this.version)} to ${describeVersion(version)}`
    throw this.options.episode.fail(
      new ExecutionFailure('configuration', `${label} went ${change} within one Trial.`),
    )
  }

  private charge(costUsd: number | null, { label }: ServiceAddress): void {
    const { episode } = this.options
    if (costUsd !== null) return episode.charge(costUsd)
    if (episode.limits.costUsd === undefined) return
    const problem = `${label} gave no \`usage.cost_usd\`, so the cost limit cannot be kept. Send it, send tokens and give the Agent \`prices\`, or remove \`costUsd\`.`
    throw episode.fail(new ExecutionFailure('configuration', problem))
  }
}
