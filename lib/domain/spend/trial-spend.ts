import { z } from 'zod'
import { usageSchema } from './usage'

/** What the work that was carried over cost in the Job where it was done. */
export const carriedSpendSchema = z.object({
  agent: usageSchema,
  verifiers: usageSchema,
  environment: usageSchema.optional(),
})
export type CarriedSpend = z.infer<typeof carriedSpendSchema>

/** The parts other than `carried` add up to the Trial's whole spend. */
export const trialSpendSchema = z.object({
  selected: usageSchema.describe("The Agent's calls in the selected execution."),
  retried: usageSchema.describe("The Agent's calls in the executions that were retried."),
  verifiers: usageSchema,
  environment: usageSchema.optional().describe('In every execution. Absent where it has no model.'),
  carried: carriedSpendSchema
    .optional()
    .describe('Only for work that was carried over, which this Job did not pay for.'),
})
export type TrialSpend = z.infer<typeof trialSpendSchema>
