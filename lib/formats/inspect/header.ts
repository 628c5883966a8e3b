import { z } from 'zod'
import { count, keyword, numberOrNull, orNull, text, time } from '@/lib/values/lenient'
import { usageByModelSchema } from './usage'

const settings = orNull(z.record(z.string(), z.unknown()))
const metrics = orNull(z.record(z.string(), z.object({ value: numberOrNull() })))

const scorerSummarySchema = z.object({
  name: z.string(),
  scorer: text,
  reducer: text,
  params: settings,
  metrics,
})
export type ScorerSummary = z.infer<typeof scorerSummarySchema>

/** Early logs have one `scorer`, with its `metrics` beside it. */
const resultsSchema = z
  .object({
    total_samples: count,
    scores: orNull(z.array(scorerSummarySchema)),
    scorer: orNull(scorerSummarySchema),
    metrics,
  })
  .transform(({ total_samples, scores, scorer, metrics }) => ({
    total_samples,
    scores: scores ?? (scorer ? [{ ...scorer, metrics }] : []),
  }))

export const headerSchema = z.object({
  status: orNull(keyword).transform((status) => status ?? 'started'),
  eval: z.object({
    task: z.string().min(1),
    model: z.string().min(1),
    task_id: text,
    run_id: text,
    created: time,
    solver: text,
    tags: orNull(z.array(z.string())),
    metadata: settings,
    task_args: settings,
    model_generate_config: settings,
    scorers: orNull(z.array(z.object({ name: z.string(), options: settings }))),
    config: orNull(z.object({ epochs: count })),
  }),
  plan: orNull(
    z.object({ steps: z.array(z.object({ solver: z.string(), params: settings })), config: settings }),
  ),
  results: orNull(resultsSchema),
  stats: orNull(z.object({ completed_at: time, model_usage: usageByModelSchema })),
  error: orNull(z.object({ message: z.string() })),
})
export type Header = z.infer<typeof headerSchema>
