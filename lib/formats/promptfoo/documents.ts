import { z } from 'zod'
import { amount, cost, count, numberOrNull, orNull, text, time } from '@/lib/values/lenient'
import { figureSchema } from '@/lib/values/scalars'

const fields = orNull(z.record(z.string(), z.unknown()))
const figure = numberOrNull(figureSchema)

const tokenUsageSchema = z.object({
  prompt: count,
  completion: count,
  total: count,
  /** Mostly those that promptfoo replayed from its own store. */
  cached: count,
  completionDetails: orNull(z.object({ reasoning: count, cacheReadInputTokens: count })),
})
export type TokenUsage = z.infer<typeof tokenUsageSchema>

const componentSchema = z.object({
  pass: z.boolean(),
  score: figure,
  reason: text,
  assertion: orNull(z.object({ type: text, value: z.unknown().optional(), metric: text, weight: amount })),
  /** Those of a set of assertions, which are listed once more after it. */
  componentResults: orNull(z.array(z.unknown())),
})
export type Component = z.infer<typeof componentSchema>

const testSchema = z.object({
  description: text,
  vars: fields,
  assert: orNull(z.array(z.unknown())),
  threshold: figure,
  metadata: fields,
})
export type Test = z.infer<typeof testSchema>

/** One prompt, sent to one provider with one test's variables. */
export const rowSchema = z.object({
  id: text,
  promptIdx: count,
  testIdx: count,
  provider: z.object({ id: z.string(), label: text }),
  /** `raw` is what was sent. The first releases call the label `display`. */
  prompt: z.object({ raw: text, label: text, display: text }),
  vars: fields,
  testCase: orNull(testSchema),
  response: orNull(
    z.object({
      output: z.unknown().optional(),
      cached: orNull(z.boolean()),
      tokenUsage: orNull(tokenUsageSchema),
      cost,
      latencyMs: amount,
      finishReason: text,
      metadata: orNull(z.object({ http: orNull(z.object({ status: count })) })),
    }),
  ),
  success: z.boolean(),
  score: figureSchema,
  namedScores: orNull(z.record(z.string(), figure)),
  /** Also filled by a failed assertion. */
  error: text,
  /** 1 is a failed assertion and 2 an error. Version 2 has none. */
  failureReason: count,
  gradingResult: orNull(
    z.object({
      reason: text,
      comment: text,
      tokensUsed: orNull(tokenUsageSchema),
      componentResults: orNull(z.array(orNull(componentSchema))),
    }),
  ),
  latencyMs: amount,
  cost,
})
export type Row = z.infer<typeof rowSchema>

/** A prompt's template with one provider, and promptfoo's totals for the two. */
const columnSchema = z.object({
  raw: text,
  label: text,
  provider: text,
  metrics: orNull(
    z.object({ score: figure, testPassCount: count, testFailCount: count, testErrorCount: count }),
  ),
})
export type Column = z.infer<typeof columnSchema>

export const summarySchema = z.object({
  timestamp: time,
  results: z.array(z.unknown()),
  prompts: orNull(z.array(columnSchema)),
  stats: orNull(
    z.object({
      successes: count,
      failures: count,
      errors: count,
      durationMs: amount,
      tokenUsage: orNull(tokenUsageSchema),
    }),
  ),
  /** Version 2 keeps its columns and tests here. */
  table: orNull(
    z.object({
      head: z.object({ prompts: z.array(columnSchema) }),
      body: z.array(z.object({ test: orNull(testSchema) })),
    }),
  ),
})
export type Summary = z.infer<typeof summarySchema>

export const envelopeSchema = z.object({
  evalId: text,
  metadata: fields,
  config: orNull(z.object({ description: text, tags: fields, providers: orNull(z.array(z.unknown())) })),
})
export type Envelope = z.infer<typeof envelopeSchema>

export function isError({ failureReason, gradingResult, error }: Row): boolean {
  if (failureReason !== null) return failureReason === 2
  // An empty reply is not graded either, and counts as a failure.
  return gradingResult === null && error !== null && error !== 'No output'
}

/** promptfoo answered from its own store, and called no provider. */
export function isReplayed({ response }: Row): boolean {
  const usage = response?.tokenUsage
  return response?.cached ?? (!!usage?.cached && usage.cached === usage.total)
}
