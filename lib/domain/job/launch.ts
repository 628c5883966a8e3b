import { z } from 'zod'
import { formatCount } from '@/lib/values/format'
import { MAX_ATTEMPTS } from './attempts'
import { TrialbookError } from '../errors'

/** Of one Job that is started from the pages. */
const MAX_TRIALS = 100_000

/** What there is to choose from in an eval. */
export interface EvalChoices {
  name: string
  agents: { name: string; model: string | null; simulated: boolean }[]
  /** Each with the start of its input. */
  tasks: { name: string; start: string; tags: string[] }[]
  attempts: number
  /** Of the two lists of names, so that a choice is never applied to other lists than it was made from. */
  digest: string
  /** The latest Jobs of this eval that have ended, newest first. */
  reusable: { id: string; name: string; created_at: string; tags: string[] }[]
}

const ATTEMPTS_RULE = `Attempts must be a whole number from 1 to ${formatCount(MAX_ATTEMPTS)}.`
const CAP_RULE = 'A spend cap must be a number of dollars above 0, such as 5 or 0.25.'

const spendCapSchema = z.number(CAP_RULE).positive(CAP_RULE).nullable()

function positionsSchema(noun: string): z.ZodType<number[]> {
  return z.array(z.int().nonnegative()).min(1, `Choose at least one ${noun}.`)
}

const newJobSchema = z.object({
  file: z.string(),
  /** By their places in the lists, since the names of many Tasks would not fit a request. Everything by default. */
  choice: z
    .object({ digest: z.string(), agents: positionsSchema('Agent'), tasks: positionsSchema('Task') })
    .optional(),
  attempts: z.int(ATTEMPTS_RULE).min(1, ATTEMPTS_RULE).max(MAX_ATTEMPTS, ATTEMPTS_RULE).optional(),
  name: z.string().optional(),
  maxSpendUsd: spendCapSchema.optional(),
  /** The Job to carry Trials over from. */
  reuse: z.string().optional(),
})
export type NewJobRequest = z.infer<typeof newJobSchema>

const retrySchema = z.object({
  /** Also plays the Trials that were cancelled. */
  resume: z.boolean(),
  maxSpendUsd: spendCapSchema,
})
export type RetryRequest = z.infer<typeof retrySchema>

export function parseSpendCap(input: unknown): number | null {
  return parse(spendCapSchema, input)
}

function parse<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const { data, error } = schema.safeParse(input)
  if (error) throw new TrialbookError('invalid_input', error.issues[0]?.message ?? error.message)
  return data
}

export function parseNewJob(input: unknown): NewJobRequest {
  return parse(newJobSchema, input)
}

export function parseRetry(input: unknown): RetryRequest {
  return parse(retrySchema, input)
}

/** Why a Job of so many Trials cannot be started from the pages, or null when it can. */
export function refuseSize(trials: number): string | null {
  if (trials <= MAX_TRIALS) return null
  return `That is ${formatCount(trials)} Trials, and a Job that is started here has at most ${formatCount(MAX_TRIALS)}.`
}

/** What the server can do with a Job. */
export interface JobControls {
  /** The eval that it came from, within the server's directory. Null when the server knows of none. */
  file: string | null
  /** The eval whose Verifiers gave its scores, which for a rescore may be another. Null if that is not known here. */
  scoredWith: string | null
  /** Null on a server that has no directory of evals. */
  evals: string[] | null
  /** The Job was queued here or has its folder here, so the server may cancel or resume it. */
  isOwn: boolean
  maxSpendUsd: number | null
  /** The Trials that another execution could finish, and those that lack only a score. */
  lacking: Record<'errors' | 'cancelled' | 'unfinished' | 'onlyScore', number>
}

export function countToRunAgain(
  { errors, cancelled, unfinished }: JobControls['lacking'],
  resume: boolean,
): number {
  return errors + unfinished + (resume ? cancelled : 0)
}
