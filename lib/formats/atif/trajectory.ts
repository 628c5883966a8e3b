import { z } from 'zod'
import { cost, count, keyword, orNull, text, time } from '@/lib/values/lenient'

const referenceSchema = z.object({ trajectory_id: text, trajectory_path: text, session_id: text })
export type SubagentReference = z.infer<typeof referenceSchema>

const resultSchema = z.object({
  source_call_id: text,
  content: z.unknown().optional(),
  subagent_trajectory_ref: orNull(z.array(referenceSchema)),
})
export type AtifResult = z.infer<typeof resultSchema>

const stepSchema = z.object({
  source: keyword,
  message: z.unknown().optional(),
  timestamp: time,
  model_name: text,
  reasoning_content: text,
  tool_calls: orNull(
    z.array(z.object({ tool_call_id: text, function_name: text, arguments: z.unknown().optional() })),
  ),
  observation: orNull(z.object({ results: z.array(resultSchema).nullish() })),
  metrics: orNull(
    z.object({
      prompt_tokens: count,
      completion_tokens: count,
      cached_tokens: count,
      cost_usd: cost,
      extra: orNull(z.object({ reasoning_tokens: count })),
    }),
  ),
  llm_call_count: count,
  is_copied_context: orNull(z.boolean()),
  extra: orNull(
    z.object({
      stop_reason: text,
      finish_reason: text,
      context_management: orNull(z.object({ boundary: text })),
    }),
  ),
})
export type AtifStep = z.infer<typeof stepSchema>

/** Any ATIF 1.x. Real files break its rules and mislabel their version, so only the outline is required. */
export const trajectorySchema = z.object({
  trajectory_id: text,
  agent: z.object({
    name: text,
    version: text,
    model_name: text,
    tool_definitions: orNull(z.array(z.object({ name: text, function: orNull(z.object({ name: text })) }))),
  }),
  steps: z.array(stepSchema),
  final_metrics: orNull(
    z.object({
      total_prompt_tokens: count,
      total_cached_tokens: count,
      total_completion_tokens: count,
      total_cost_usd: cost,
    }),
  ),
  continued_trajectory_ref: text,
  /** Each is checked when it is read. */
  subagent_trajectories: orNull(z.array(z.looseObject({ trajectory_id: text }))),
})
export type Trajectory = z.infer<typeof trajectorySchema>
