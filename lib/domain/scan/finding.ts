import { z } from 'zod'
import { countSchema, idSchema } from '@/lib/values/scalars'

/** A null `sequence` cites the final answer or a Verifier's result, which are in no record. */
const citationSchema = z.object({ sequence: z.int().positive().nullable(), quote: z.string() })
export type Citation = z.infer<typeof citationSchema>

/**
 * `yes` always has a citation that held: one with none is `unsupported`. `empty` had no transcript to read.
 * Without a question, `yes` and `no` say whether something went wrong.
 */
const SCAN_ANSWERS = ['yes', 'no', 'unsure', 'unsupported', 'empty'] as const

/** The output of a scan's execution that read or assigned one Trial. */
export const findingSchema = z.object({
  trial_id: idSchema,
  execution_id: countSchema,
  answer: z.enum(SCAN_ANSWERS),
  /** What the Trial is to be labelled. */
  label: z.string().nullable(),
  explanation: z.string(),
  citations: z.array(citationSchema),
  /** The citations whose quotation was not where they said. */
  thrown_out: countSchema,
  /** How many parts the transcript was read in. */
  parts: countSchema,
  /** The images and files that it names, which the model was not sent. */
  files: countSchema,
})
export type Finding = z.infer<typeof findingSchema>

const kindSchema = z.object({ name: z.string(), description: z.string() })
export type Kind = z.infer<typeof kindSchema>

/** The output of the `name` stage. */
export const namedKindsSchema = z.object({
  kinds: z.array(kindSchema),
  /** How many accounts they were named from. */
  accounts: countSchema,
})
export type NamedKinds = z.infer<typeof namedKindsSchema>
