import { z } from 'zod'
import { readProviderUsage } from '@/lib/domain/spend/provider-usage'
import type { CallUsage } from '@/lib/domain/spend/usage'
import { cost } from '../import/lenient'

export const providerUsageSchema = z.looseObject({}).transform((raw): CallUsage => {
  const { usage } = readProviderUsage(raw)
  return { ...usage, cost_usd: cost.parse(usage.cost_usd) }
})
