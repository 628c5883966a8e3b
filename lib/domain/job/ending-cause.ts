import { z } from 'zod'
import { formatCount } from '@/lib/values/format'
import { countSchema } from '@/lib/values/scalars'
import { formatCost } from '../spend/format-amount'
import type { Amount } from '../spend/usage'

/** Why Trialbook stopped a run before every Trial was played. */
export const endingCauseSchema = z.discriminatedUnion('code', [
  z.object({
    code: z.literal('spend_cap_reached'),
    cap_usd: z.number(),
    spent: z.object({ value: z.number().nullable(), partial: z.boolean(), estimated: z.boolean() }),
    /** Some of the prices are made up. */
    simulated: z.boolean(),
  }),
  z.object({ code: z.literal('cost_unknown'), cap_usd: z.number(), trials: countSchema }),
  z.object({ code: z.literal('key_refused'), message: z.string() }),
  z.object({ code: z.literal('unknown_model'), message: z.string() }),
  z.object({
    code: z.literal('service_changed'),
    agent: z.string(),
    from: z.string().nullable(),
    to: z.string().nullable(),
  }),
  z.object({ code: z.literal('runner_failed'), message: z.string() }),
])
export type EndingCause = z.infer<typeof endingCauseSchema>

/** As it was typed: a cap of $0.125 is not one of $0.13. */
export function formatCap(capUsd: number): string {
  return `$${capUsd.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 9 })}`
}

export function formatSpent(spent: Amount, simulated: boolean): string {
  return `${formatCost(spent)}${simulated ? ' (made-up prices)' : ''}`
}

export function describeVersion(version: string | null): string {
  return version === null ? 'no version' : `version "${version}"`
}

export function describeEndingCause(cause: EndingCause): string {
  switch (cause.code) {
    case 'spend_cap_reached':
      return `The spend cap of ${formatCap(cause.cap_usd)} was reached, with ${formatSpent(cause.spent, cause.simulated)} spent.`
    case 'cost_unknown':
      return (
        `The spend cap of ${formatCap(cause.cap_usd)} cannot be enforced: ${formatCount(cause.trials)} of its Trials ` +
        'used a model whose cost is neither reported nor priced.'
      )
    case 'service_changed':
      return (
        `The service of "${cause.agent}" went from ${describeVersion(cause.from)} to ${describeVersion(cause.to)}, ` +
        'and one Job cannot mix the two. Restore the first version and resume, or start a new Job.'
      )
    case 'key_refused':
    case 'unknown_model':
    case 'runner_failed':
      return cause.message
  }
}

/** An import, a client and a Job stored by 0.1.0 give only a sentence. */
export function describeEnding(cause: EndingCause | null | undefined, reason: string | null): string | null {
  return cause ? describeEndingCause(cause) : reason
}

/** How to go on in a terminal. Null unless the spend cap is the cause. */
export function adviseOnCap(
  jobId: string,
  cause: EndingCause | null | undefined,
): { text: string; command: string } | null {
  const resume = `npx trialbook job resume ${jobId} --max-spend`
  if (cause?.code === 'cost_unknown') return { text: 'To go on with no cap:', command: `${resume} none` }
  if (cause?.code !== 'spend_cap_reached') return null
  return { text: 'To go on, give a higher cap:', command: `${resume} USD` }
}
