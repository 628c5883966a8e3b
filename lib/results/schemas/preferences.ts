import { z } from 'zod'
import { comparedAgentsSchema } from '@/lib/domain/reviews/preference'
import { usageSchema } from '@/lib/domain/spend/usage'
import { countSchema, idSchema } from '@/lib/values/scalars'
import { intervalSchema } from './result'

const askedSchema = z.object({
  job_id: idSchema.describe('The Job that holds it.'),
  name: z.string().describe("The audit's name or, for a judge, its scan's id."),
  question: z.string(),
  judge: z
    .object({
      model: z.string(),
      simulated: z.boolean(),
      is_running: z.boolean(),
      problem: z.string().nullable().describe('Why it has no pick on some pair.'),
      usage: usageSchema,
    })
    .nullable()
    .describe('Null where people were asked.'),
})

/** What people, or a judge, were asked about two Agents, and what they picked on each pair of Trials. */
export const pickSetSchema = askedSchema.extend({
  compares: comparedAgentsSchema,
  requests: z
    .array(z.array(z.string()))
    .optional()
    .describe('For people: the Tasks that each request added, oldest first, with those withdrawn since.'),
  empty_origins: z
    .array(idSchema)
    .optional()
    .describe('The Trials of either Job that finished with nothing to read, by the id that each first had.'),
  picks: z.array(
    z.object({
      trial_id: idSchema.describe("The candidate's."),
      rival_id: idSchema,
      origins: z
        .object({ trial_id: idSchema, rival_id: idSchema })
        .optional()
        .describe('Where either was carried over: the Trials that first had these episodes.'),
      state: z.enum(['picked', 'changed_with_order', 'cannot_tell', 'waiting']),
      preference: z.number().nullable().describe('From −1 for the baseline to +1 for the candidate.'),
      reason: z.string(),
    }),
  ),
})
export type PickSet = z.infer<typeof pickSetSchema>

/** Which of a candidate and its baseline was preferred. Each Task is +1, −1 or 0, or the mean of several reviewers'. */
export const preferenceSchema = askedSchema.extend({
  candidate: z.string(),
  baseline: z.string(),
  candidate_job_id: idSchema,
  baseline_job_id: idSchema,
  first: z
    .enum(['candidate', 'baseline'])
    .describe("The side that a judge's reasons call the first attempt."),
  is_random: z.boolean().describe('Its Tasks are a random sample of the compared ones that can be paired.'),
  tag: z.string().nullable().describe('Where they are not: the tag whose Tasks they are a random sample of.'),
  tasks: countSchema.describe('Those that have a pick. Every figure is over them.'),
  waiting: countSchema.describe('Tasks that were sent, and have no pick yet.'),
  cannot_tell: countSchema,
  wins: countSchema,
  losses: countSchema,
  ties: countSchema,
  changed_with_order: countSchema.describe("The ties on which a judge's pick changed with the order."),
  delta: z.number().nullable().describe('The share of wins less the share of losses.'),
  interval: intervalSchema.nullable(),
  p_value: z.number().nullable(),
  p_adjusted: z.number().nullable().describe("After Holm's correction among this baseline's candidates."),
  verdict: z.enum(['better', 'worse', 'within_noise', 'not_enough_data']),
  agreement: z
    .array(
      z.object({
        audit: z.string(),
        tasks: countSchema,
        agreed: countSchema,
        kappa: z.number().nullable(),
        interval: intervalSchema.nullable(),
      }),
    )
    .describe('For a judge: against people, on the pairs that both picked on.'),
  examples: z
    .array(
      z.object({
        task: z.string(),
        candidate_trial_id: idSchema,
        baseline_trial_id: idSchema,
        preference: z.number(),
        reason: z.string(),
      }),
    )
    .describe("The first few of the candidate's losses, and of its wins."),
})
export type Preference = z.infer<typeof preferenceSchema>
