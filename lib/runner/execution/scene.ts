import type { Agent } from '@/lib/sdk/agent'
import type { Environment } from '@/lib/sdk/environment'
import type { Tool } from '@/lib/sdk/harness'
import type { GivenTask } from '@/lib/sdk/task'
import type { CustomerModel } from '../conversation/recorded-customer'
import type { ReplyPricing } from '../harnesses/http/pricing'
import type { ResolvedLimits } from '../load/resolve-eval'
import type { Model } from '../models/model'
import type { ReadyVerifier } from '../verifiers/verify'

/** Everything that one execution is played from. */
export interface Scene {
  task: GivenTask
  environment: Environment
  tools: readonly Tool[]
  limits: ResolvedLimits
  agent: Agent
  instructions: string
  model: Model | null
  priceReply?: ReplyPricing
  customer: CustomerModel | null
  /** What the eval's `setup` returned. */
  shared: unknown
  verifiers: readonly ReadyVerifier[]
}
