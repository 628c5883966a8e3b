import { z } from 'zod'
import { OUTCOMES } from '@/lib/domain/scoring/assessment'
import { VERDICTS } from '@/lib/domain/scoring/verdict'
import { trialSpendSchema } from '@/lib/domain/spend/trial-spend'
import type { Amount } from '@/lib/domain/spend/usage'
import { stopReasonSchema } from '@/lib/domain/trial/execution'
import { countSchema, idSchema } from '@/lib/values/scalars'

export const intervalSchema = z.tuple([z.number(), z.number()])

export const amountSchema = z.object({
  value: z.number().nullable().describe('Null is unknown.'),
  partial: z.boolean().describe('The value is a lower bound.'),
  estimated: z.boolean(),
}) satisfies z.ZodType<Amount>

const latencySummarySchema = z.object({
  p50_ms: z.number(),
  p95_ms: z.number(),
  mean_ms: z.number(),
  trials: countSchema,
  is_total: z
    .boolean()
    .describe('Some times include setup and scoring, as their source has no finer figure.'),
})
export type LatencySummary = z.infer<typeof latencySummarySchema>

/** One Agent's Result. Latency, cost and tokens cover the selected executions that the Agent worked to the end. */
export const agentResultSchema = z.object({
  name: z.string(),
  job_id: idSchema,
  model: z.string().nullable(),
  simulated: z.boolean(),
  score: z.number().nullable().describe('The mean of the Task means.'),
  interval: intervalSchema.nullable(),
  score_range: intervalSchema,
  score_errors_as_zero: z
    .number()
    .nullable()
    .describe('The score if every infrastructure error counted as 0.'),
  pass_rate: z.number().nullable().describe('Passed, of those that passed or failed, Task by Task.'),
  passes: z
    .object({ passed: countSchema, failed: countSchema, tasks: countSchema })
    .describe('The counts behind the pass rate. An Agent failure counts as failed.'),
  tasks: countSchema.describe('How many Tasks have a value, and so enter the score.'),
  trials: countSchema,
  carried: countSchema.optional().describe('How many of them were carried over from an earlier Job, if any.'),
  outcomes: z.record(z.enum(OUTCOMES), countSchema),
  verdicts: z.partialRecord(z.enum(VERDICTS), countSchema),
  stop_reasons: z.partialRecord(stopReasonSchema, countSchema),
  pass_at_k: z.array(z.number()),
  pass_hat_k: z.array(z.number()),
  latency: latencySummarySchema.nullable(),
  cost_per_trial: amountSchema,
  tokens_per_trial: amountSchema,
  cost_gap: z
    .string()
    .nullable()
    .describe('What a partly known cost leaves out, such as "1 of 3 unreported".'),
  spend: trialSpendSchema,
})
export type AgentResult = z.infer<typeof agentResultSchema>
