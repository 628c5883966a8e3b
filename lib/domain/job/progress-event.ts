import { z } from 'zod'
import { countSchema, idSchema } from '@/lib/values/scalars'
import { jobEventSchema } from './event'
import { failureCodeSchema } from '../trial/execution'
import { trialStatusSchema } from '../trial/status'
import { VERDICTS } from '../scoring/verdict'

/** An idle stream sends a comment this often, so that proxies and clients can tell it from a dead one. */
export const KEEP_ALIVE_MS = 15_000

/** A Job's event as it is streamed. */
export const jobProgressSchema = jobEventSchema.omit({ type: true }).extend({
  sequence: countSchema.describe('Rises, with gaps. Send the last one as `cursor` to go on after it.'),
  kind: jobEventSchema.shape.type,
  trial: z
    .object({
      id: idSchema,
      agent: z.string(),
      task: z.string(),
      attempt: countSchema,
      status: trialStatusSchema,
      verdict: z.enum(VERDICTS).nullable(),
      error_code: failureCodeSchema.nullable(),
      score: z.number().nullable(),
      reason: z.string().nullable(),
    })
    .nullable()
    .describe('The Trial as it stands when the event is sent.'),
})
export type JobProgress = z.infer<typeof jobProgressSchema>
export type ToldTrial = NonNullable<JobProgress['trial']>

/** A record of a Trial's episode in one line, or where the Trial or one of its executions stands. */
export const trialProgressSchema = z.object({
  sequence: countSchema.describe('How many records there have been, over all executions. It is the cursor.'),
  kind: z.string().describe("`status`, or the record's kind."),
  trial_id: idSchema,
  execution_id: countSchema.nullable().describe('Null while the Trial waits for its first.'),
  status: trialStatusSchema.optional(),
  record: countSchema.optional().describe("The record's number within its execution."),
  message: z.string(),
})
export type TrialProgress = z.infer<typeof trialProgressSchema>

export const streamEndSchema = z.object({
  reason: z.enum(['finished', 'interrupted', 'refused']),
  message: z.string(),
})
export type StreamEnd = z.infer<typeof streamEndSchema>

/** Each call yields what is new since the last, and returns the end once no more is to come. */
export type Watch<Event> = () => AsyncGenerator<Event, StreamEnd | null>

export function endOfWatch(underWay: boolean, interrupted: boolean): StreamEnd | null {
  if (!underWay) return { reason: 'finished', message: '' }
  return interrupted ? { reason: 'interrupted', message: 'Nobody is running the Job.' } : null
}

export async function sendAll<Event>(
  watch: Watch<Event>,
  send: (event: Event) => void,
): Promise<StreamEnd | null> {
  const news = watch()
  for (let next = await news.next(); ; next = await news.next()) {
    if (next.done) return next.value
    send(next.value)
  }
}
