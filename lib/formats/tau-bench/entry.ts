import { z } from 'zod'
import { figureSchema, ordinalSchema } from '@/lib/values/scalars'
import { messagesSchema } from '@/lib/wire/message'
import { amount, numberOrNull, orNull, text } from '@/lib/values/lenient'

const actionSchema = z.object({ name: z.string(), kwargs: z.record(z.string(), z.unknown()) })
export type Action = z.infer<typeof actionSchema>

const rewardInfoSchema = z.object({
  info: orNull(
    z.object({
      r_actions: orNull(z.union([z.number(), z.boolean()]).transform(Number)),
      r_outputs: numberOrNull(),
      outputs: orNull(z.record(z.string(), z.boolean())),
    }),
  ),
})

/** One Trial of a result file. */
export const entrySchema = z.object({
  task_id: z.int().nonnegative(),
  /** From 0. */
  trial: ordinalSchema.default(0),
  reward: figureSchema,
  traj: messagesSchema,
  info: z.object({
    task: orNull(
      z.object({
        user_id: text,
        /** For the simulated user. The Agent never sees it. */
        instruction: z.string(),
        actions: z.array(actionSchema),
        outputs: z.array(z.string()).default([]),
      }),
    ),
    /** Null when the conversation ran out of steps, and so was never checked. */
    reward_info: rewardInfoSchema.nullish(),
    user_cost: amount,
    /** An exception ended the Trial. tau-bench then keeps no conversation. */
    error: text,
    traceback: text,
  }),
})
export type Entry = z.infer<typeof entrySchema>

/** Only what planning needs of an entry. */
export interface SurveyedEntry extends Pick<Entry, 'task_id' | 'trial' | 'reward' | 'info'> {
  /** As its system prompt names it. Null when that names none, and undefined without a conversation. */
  domain?: string | null
}
