import { z } from 'zod'
import { usageSchema } from '@/lib/domain/spend/usage'
import {
  artifactPathSchema,
  type ArtifactRole,
  artifactRoleSchema,
  EPISODE_ARTIFACT,
} from '@/lib/domain/trial/artifact'
import { receiptSchema } from '@/lib/domain/trial/execution'
import {
  countSchema,
  digestSchema,
  figureSchema,
  nameSchema,
  ordinalSchema,
  timestampSchema,
} from '@/lib/values/scalars'

const MAX_EVENTS = 200

const workerEventSchema = z.object({
  stream_id: z.string().optional(),
  execution_id: z.string(),
  ingest_key: z.string().max(1_000).describe('EXECUTION:episode:SEQUENCE, or EXECUTION:log:FILE:FIRST_LINE.'),
  kind: z.enum(['observation', 'action', 'model_call', 'log']),
  timestamp: z.string().nullish(),
  ended_at: z.string().nullish(),
  source_sequence: ordinalSchema.nullish(),
  turn: ordinalSchema.nullish(),
  payload: z.record(z.string(), z.unknown()).default({}),
})
export type WorkerEvent = z.infer<typeof workerEventSchema>

export const eventBatchSchema = z.object({ events: z.array(workerEventSchema).max(MAX_EVENTS) })

const sentResultSchema = z.object({
  verifier_name: nameSchema,
  verifier_digest: digestSchema.nullish(),
  status: z.enum(['succeeded', 'awaiting_review', 'abstained', 'failed']).default('succeeded'),
  score: figureSchema.nullish(),
  scores: z.record(z.string(), figureSchema).nullish(),
  evidence: z.array(z.string()).nullish(),
  feedback: z.string().nullish(),
  started_at: timestampSchema.nullish(),
  completed_at: timestampSchema.nullish(),
  usage: usageSchema.partial().optional().describe("A judge's calls. Without it they are unknown."),
})
export type SentResult = z.infer<typeof sentResultSchema>

export const transitionSchema = z.object({
  status: z.enum(['provisioning', 'running', 'verifying', 'scoring', 'succeeded', 'failed', 'cancelled']),
  result: z
    .looseObject({
      // The client passes these on from a Harness unchecked, so a value of another type is only unreported.
      stop_reason: z.unknown().optional(),
      terminated: z.unknown().optional(),
      truncated: z.unknown().optional(),
      total_reward: z.unknown().optional(),
      usage: z
        .object({ agent: usageSchema.partial().extend({ calls: countSchema.optional() }).nullish() })
        .nullish(),
      phases: z.array(z.record(z.string(), z.unknown())).nullish(),
    })
    .nullish(),
  verifier_results: z.array(sentResultSchema).nullish(),
  error_code: z.string().nullish(),
  error_message: z.string().nullish(),
  receipt: receiptSchema.partial().optional().describe('What it leaves out is taken from the hosted plan.'),
})
export type Transition = z.infer<typeof transitionSchema>

export const uploadQuerySchema = z.object({
  path: artifactPathSchema,
  role: z.string().default('output'),
})

/** Plural's other roles are plain output. */
export function roleOfUpload({ path, role }: z.infer<typeof uploadQuerySchema>): ArtifactRole {
  if (path === EPISODE_ARTIFACT && role !== 'episode') return 'original'
  return artifactRoleSchema.catch('output').parse(role)
}
