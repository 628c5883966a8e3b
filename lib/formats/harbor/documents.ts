import { z } from 'zod'
import { nameSchema } from '@/lib/values/scalars'
import { amount, count, orNull, readNumber, text, time } from '@/lib/values/lenient'

export const CONFIG_FILE = 'config.json'
export const RESULT_FILE = 'result.json'

const name = orNull(nameSchema)
const spanSchema = orNull(z.object({ started_at: time, finished_at: time }))
const totalsShape = { n_input_tokens: count, n_cache_tokens: count, n_output_tokens: count, cost_usd: amount }
const agentResultSchema = orNull(z.object(totalsShape))
export type HarborTotals = z.infer<typeof agentResultSchema>

/** A value that is no number is no reward, and does not cost the Trial its others. */
export const rewardsSchema = z.record(nameSchema, z.unknown()).transform((rewards) =>
  Object.fromEntries(
    Object.entries(rewards)
      .map(([name, value]) => [name, readNumber(value)])
      .filter((entry): entry is [string, number] => Number.isFinite(entry[1])),
  ),
)
export type Rewards = z.infer<typeof rewardsSchema>

const outcomeShape = {
  verifier_result: z.object({ rewards: rewardsSchema.nullish() }).nullish(),
  exception_info: z.object({ exception_type: z.string(), exception_message: text }).nullish(),
}

export const trialConfigSchema = z.object({
  trial_name: name,
  job_id: text,
  task: orNull(z.object({ name, path: text, source: name, git_commit_id: text, ref: text })),
  agent: orNull(z.object({ name, import_path: name, model_name: name })),
})
export type TrialConfig = z.infer<typeof trialConfigSchema>

export const trialResultSchema = z.object({
  trial_name: nameSchema,
  task_name: nameSchema,
  task_checksum: text,
  source: name,
  config: orNull(trialConfigSchema),
  agent_info: orNull(
    z.object({ name, version: text, model_info: orNull(z.object({ name, provider: text })) }),
  ),
  agent_result: agentResultSchema,
  ...outcomeShape,
  started_at: time,
  finished_at: time,
  environment_setup: spanSchema,
  agent_setup: spanSchema,
  agent_execution: spanSchema,
  verifier: spanSchema,
  step_results: orNull(
    z.array(
      z.object({
        step_name: z.string(),
        agent_result: agentResultSchema,
        ...outcomeShape,
        agent_execution: spanSchema,
        verifier: spanSchema,
      }),
    ),
  ),
})
export type TrialResult = z.infer<typeof trialResultSchema>

export const jobConfigSchema = z.object({ job_name: name })

const trialNamesSchema = z.record(z.string(), z.array(z.string()))
const evalSchema = z.object({
  metrics: orNull(z.array(z.record(z.string(), z.unknown()))),
  pass_at_k: orNull(z.record(z.string(), z.number())),
  reward_stats: orNull(z.record(z.string(), trialNamesSchema)),
  exception_stats: orNull(trialNamesSchema),
})
export type EvalSummary = z.infer<typeof evalSchema>

/** Its times are local and carry no zone, so they are of no use as instants. */
export const jobResultSchema = z.object({
  id: text,
  finished_at: text,
  n_total_trials: count,
  stats: orNull(z.object({ ...totalsShape, evals: orNull(z.record(z.string(), evalSchema)) })),
})
export type JobResult = z.infer<typeof jobResultSchema>
