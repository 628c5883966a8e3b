import { z } from 'zod'
import { VERDICTS } from '@/lib/domain/scoring/verdict'
import { nameSchema } from '@/lib/values/scalars'
import { amount, count, keyword, numberOrNull, orNull, text, time } from '@/lib/values/lenient'

const number = numberOrNull()
const status = keyword.pipe(z.enum(VERDICTS))
const error = orNull(z.object({ class: text, message: text }))

/** `incomplete`, and every cost but `total`, are only in the records that we write. */
const tokensSchema = z.object({
  input_tokens: count,
  cache_read_tokens: count,
  cache_write_tokens: count,
  output_tokens: count,
  incomplete: orNull(z.boolean()),
})
export type Tokens = z.infer<typeof tokensSchema>

const costSchema = z.looseObject({
  total: amount,
  at_least: amount,
  estimated_total: amount,
  estimated_at_least: amount,
})
export type Cost = z.infer<typeof costSchema>

const answerSchema = z.object({
  probability: number,
  score: number,
  levels: orNull(z.array(z.unknown())),
  choice: z.unknown().optional(),
  probabilities: z.record(z.string(), z.number()).catch({}),
})

const evaluationSchema = z.object({
  name: nameSchema,
  status,
  value: orNull(z.union([z.boolean(), answerSchema])),
  reason: text,
  minimum: number,
  model: text,
  error,
  weight: z.number().nonnegative().catch(1),
  assertion_count: count,
})
export type Evaluation = z.infer<typeof evaluationSchema>

export const trialSchema = z.object({
  case: z.object({
    name: nameSchema,
    inputs: z.unknown().default(null),
    expected_output: z.unknown().optional(),
    metadata: z.record(z.string(), z.unknown()).catch({}),
  }),
  repetition: z.int().positive(),
  status,
  evidence: z.unknown().default(null),
  evaluations: z.array(evaluationSchema).default([]),
  assertion_count: count,
  assertion_failure: text,
  error,
  duration: amount,
  task_tokens: orNull(tokensSchema),
  task_cost: orNull(costSchema),
  evaluator_tokens: orNull(tokensSchema),
  evaluator_cost: orNull(costSchema),
})
export type Trial = z.infer<typeof trialSchema>

const definitionSchema = z.looseObject({
  name: nameSchema,
  instructions: text,
  evaluator: orNull(z.looseObject({ model: text })),
})
export type Definition = z.infer<typeof definitionSchema>

export const reportSchema = z.object({
  id: z.unknown().optional(),
  name: orNull(nameSchema),
  started_at: time,
  definitions: orNull(z.array(definitionSchema)),
  pass_rate: number,
  cost: orNull(costSchema),
  trials: z.array(z.unknown()),
})
export type Report = z.infer<typeof reportSchema>
