import { z } from 'zod'
import { OUTCOMES } from '@/lib/domain/scoring/assessment'
import { VERDICTS } from '@/lib/domain/scoring/verdict'
import { failureCodeSchema, STOP_REASONS } from '@/lib/domain/trial/execution'
import type { TrialFilter } from '@/lib/domain/trial/filter'
import { MAX_PAGE_SIZE } from '@/lib/store/page'

export const pageQuery = z.object({
  offset: z.coerce.number().int().min(0).max(Number.MAX_SAFE_INTEGER).default(0),
  limit: z.coerce.number().int().min(1).max(MAX_PAGE_SIZE).default(100),
})

export const viewerQuery = z.object({
  reviewer: z
    .string()
    .optional()
    .describe('Whose reviews to show before all are in, where there is no sign-in.'),
})

const text = z.string().nullish()

export const trialFilter = z.object({
  agent: text,
  task: text,
  tag: text,
  verdict: z.enum(VERDICTS).nullish(),
  outcome: z.enum(OUTCOMES).nullish(),
  stop: z.enum(STOP_REASONS).nullish(),
  error: failureCodeSchema.nullish(),
  failing: text,
  cause: text,
  label: text,
  retried: z.boolean().nullish(),
  partly_judged: z.boolean().nullish(),
  awaiting: z.boolean().nullish(),
  disagree: z.boolean().nullish(),
  min: z.number().nullish(),
  max: z.number().nullish(),
  q: text,
} satisfies Record<keyof TrialFilter, z.ZodType>)

const part = z.string().regex(/\S/, 'It is empty. For every Trial, leave it out.').nullish()

/** For a program, whose misspelt or empty part would otherwise match every Trial. */
export const strictTrialFilter = trialFilter
  .extend({ agent: part, task: part, tag: part, failing: part, cause: part, label: part, q: part })
  .strict()

const flag = z.stringbool().optional()
const bound = z.preprocess((text) => (String(text).trim() ? text : NaN), z.coerce.number()).optional()

/** The same in an address, where every value is text. */
export const trialFilterQuery = strictTrialFilter.extend({
  retried: flag,
  partly_judged: flag,
  awaiting: flag,
  disagree: flag,
  min: bound,
  max: bound,
})
