import { z } from 'zod'
import { isPlainObject } from '@/lib/values/json'
import { digestSchema, nameSchema } from '@/lib/values/scalars'
import { amount, count, keyword, numberOrNull, orNull, text, time } from '@/lib/values/lenient'

export const CONFIG_FILE = 'config.json'
export const LOCK_FILE = 'lock.json'
export const RUN_FILE = 'run.json'
export const EVENTS_FILE = 'events.jsonl'
export const RESULT_FILE = 'result.json'

/** Reads a key under its older spelling too. */
function renamed<Value>(older: string, newer: string, schema: z.ZodType<Value>): z.ZodType<Value> {
  return z.preprocess(
    (value) => (isPlainObject(value) ? { ...value, [newer]: value[newer] ?? value[older] } : value),
    schema,
  )
}

function listOf<Value>(schema: z.ZodType<Value>): z.ZodType<Value[]> {
  return z.preprocess((value) => value ?? [], z.array(schema))
}

const digest = orNull(digestSchema)
const number = numberOrNull()
const flag = orNull(z.boolean())
const prose = z.string().catch('')
const weight = z.number().positive().default(1)
const numbers = z.record(z.string(), z.number()).catch({})
const pin = z.object({ name: nameSchema, content_hash: digest })
const verifierKind = keyword.pipe(z.enum(['deterministic', 'agent', 'human'])).catch('deterministic')

const criterionSchema = z
  .object({
    name: nameSchema,
    description: prose,
    weight,
    min_score: z.number().default(0),
    max_score: z.number().default(1),
  })
  .refine(({ min_score, max_score }) => max_score > min_score, 'max_score must be above min_score')

const verifierSchema = renamed(
  'rubric',
  'criteria',
  z.object({
    name: nameSchema,
    kind: verifierKind,
    instructions: prose,
    model: text,
    criteria: listOf(criterionSchema),
  }),
)

const taskSchema = z.looseObject({
  task_id: nameSchema,
  source_hash: digest,
  instructions: text,
  metadata: orNull(z.record(z.string(), z.unknown())),
  verifiers: listOf(z.object({ verifier: verifierSchema, weight })),
})
export type PluralTask = z.infer<typeof taskSchema>

const benchmarkSchema = z.object({
  name: nameSchema,
  source_hash: digest,
  tasks: z.array(taskSchema),
  heldout: listOf(z.string()),
  categories: listOf(z.object({ id: text, name: text, tasks: listOf(z.string()) })).catch([]),
  scoring: orNull(z.object({ success_threshold: number })),
})

const agentSchema = z.object({
  name: nameSchema,
  revision: text,
  model: text,
  harness: orNull(z.object({ name: z.string(), digest })),
})

export const configSchema = z.object({
  run_id: text,
  attempts: z.int().positive().default(1),
  agents: z.array(z.object({ agent: agentSchema })).min(1),
  source: z.object({
    task: taskSchema.nullish(),
    benchmark: benchmarkSchema.nullish(),
    include_heldout: flag,
  }),
})
export type Config = z.infer<typeof configSchema>

export const lockSchema = z.object({
  job_id: z.string(),
  benchmark: orNull(pin),
  task_pins: listOf(pin),
  environment_digests: listOf(digest),
  verifier_digests: listOf(digest),
  agent_digests: listOf(text),
})
export type Lock = z.infer<typeof lockSchema>

export const runSchema = z.object({ created_at: time })

export const eventSchema = z.object({
  type: keyword,
  timestamp: time,
  trial_id: text,
  execution_id: count,
  data: orNull(z.object({ verifier: text })),
})

const aggregateSchema = renamed(
  'mean_reward',
  'mean_score',
  z.object({
    agent_name: text,
    agent_digest: text,
    mean_score: number,
    coverage: number,
    pass_rate: number,
    total_cost: number,
    mean_latency_seconds: number,
  }),
)
export type Aggregate = z.infer<typeof aggregateSchema>

export const jobResultSchema = z.object({
  status: keyword,
  stopped: text,
  aggregates: listOf(aggregateSchema),
})
export type JobResult = z.infer<typeof jobResultSchema>

const receiptSchema = z.object({
  attempt: z.int().positive().default(1),
  execution_id: count,
  retry_count: count,
  task_pin: orNull(pin),
  task_digest: digest,
  agent_digest: text,
  harness_digest: digest,
  verifier_digests: listOf(digest),
  artifact_hashes: z.record(z.string(), digest).catch({}),
  trace_id: text,
  started_at: time,
  completed_at: time,
  timings: orNull(z.object({ total_seconds: amount })),
  phases: listOf(z.object({ name: keyword, started_at: time, completed_at: time })),
  cost_usd: amount,
})
export type PluralReceipt = z.infer<typeof receiptSchema>

export const verifierResultSchema = renamed(
  'reward',
  'score',
  z.object({
    verifier_name: nameSchema,
    verifier_digest: digest,
    kind: verifierKind,
    status: keyword.pipe(z.enum(['succeeded', 'awaiting_review', 'failed'])).default('succeeded'),
    score: number,
    scores: numbers,
    evidence: z.array(z.string()).catch([]),
    feedback: prose,
    started_at: time,
    completed_at: time,
  }),
)
export type PluralVerifierResult = z.infer<typeof verifierResultSchema>

export const resultSchema = renamed(
  'reward',
  'score',
  z.object({
    status: keyword.pipe(z.enum(['succeeded', 'failed', 'cancelled', 'awaiting_review'])),
    receipt: receiptSchema,
    score: number,
    verifier_results: listOf(verifierResultSchema),
    error_code: text,
    error_message: text,
    stop_reason: text,
    turns: count,
    step_reward_total: number,
  }),
)
export type PluralResult = z.infer<typeof resultSchema>

/** What the Harness said of its own run. */
export const harnessReportSchema = z.object({
  response: z.unknown().optional(),
  stop_reason: text,
  terminated: flag,
  truncated: flag,
  turns: count,
  total_reward: number,
})
export type HarnessReport = z.infer<typeof harnessReportSchema>

export const manifestSchema = z.object({ artifacts: z.array(z.object({ path: z.string(), sha256: digest })) })
export const selectedSchema = z.object({ execution_id: count, receipt_hash: digest })
export const submissionSchema = z.object({ scores: z.record(z.string(), z.number()), feedback: prose })
