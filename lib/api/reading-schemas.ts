import { z } from 'zod'
import { artifactSchema } from '@/lib/domain/trial/artifact'
import { OUTCOMES } from '@/lib/domain/scoring/assessment'
import { JOB_STATUSES } from '@/lib/domain/job/status'
import { gitStateSchema, taskPinSchema, verifierDefinitionSchema } from '@/lib/domain/job/plan'
import { reviewSchema } from '@/lib/domain/reviews/review'
import { criterionSchema } from '@/lib/domain/scoring/rubric'
import { countSchema, idSchema, timestampSchema } from '@/lib/domain/values/scalars'
import { trialStatusSchema } from '@/lib/domain/trial/status'
import { usageSchema } from '@/lib/domain/spend/usage'
import { VERDICTS } from '@/lib/domain/scoring/verdict'
import { MAX_PAGE_SIZE } from '@/lib/store/page'

/** Names the fields that a reply is sure to have. It may have more. */
export function having<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.object(shape).meta({ additionalProperties: true })
}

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

const score = z.number().nullable()
const usage = having({ agent: usageSchema, verifiers: usageSchema })

const result = {
  id: idSchema,
  status: trialStatusSchema,
  verdict: z.enum(VERDICTS).nullable(),
  outcome: z.enum(OUTCOMES),
  score,
}
const place = { task: z.string(), agent: z.string(), attempt: countSchema }
const trial = { ...result, ...place, job_id: idSchema, stop_reason: z.string().nullable(), usage }

const job = {
  id: idSchema,
  name: z.string(),
  tags: z.array(z.string()),
  status: z.enum(JOB_STATUSES),
  interrupted: z.boolean(),
  stopped: z.boolean(),
  partial: z.boolean().describe('Not every planned Trial was played.'),
  git: gitStateSchema.nullable(),
}

export const jobListReply = having({
  items: z.array(having({ ...job, created_at: timestampSchema, trial_count: countSchema })),
  total: countSchema,
})

export const jobReply = having({
  ...job,
  agents: z.array(
    having({
      name: z.string(),
      score,
      interval: z.array(z.number()).readonly().nullable(),
      pass_rate: z.number().nullable(),
      tasks: countSchema,
      outcomes: z.record(z.enum(OUTCOMES), countSchema),
      pass_at_k: z.array(z.number()),
      pass_hat_k: z.array(z.number()),
    }),
  ),
  usage,
  trials: z.array(having(trial)),
})

export const agreementReply = having({
  items: z.array(
    having({ name: z.string(), is_audit: z.boolean(), graded: countSchema, awaiting: countSchema }),
  ),
})

export const scoresReply = having({
  id: idSchema,
  name: z.string(),
  tasks: z.array(having({ name: z.string(), pin: taskPinSchema })).readonly(),
  trials: z.array(having({ ...result, ...place })).readonly(),
})

export const trajectoryReply = having({ schema_version: z.string(), events: z.array(z.unknown()) })

const artifacts = z.array(having({ id: z.string(), execution_id: countSchema, ...artifactSchema.shape }))
export const artifactsReply = having({
  outputs: artifacts.describe('What the Agent made.'),
  records: artifacts.describe('Episodes, evidence and logs.'),
  inputs: artifacts.describe("An import's source files."),
})

const request = { id: z.string(), trial_id: idSchema, verifier_name: z.string(), is_audit: z.boolean() }
const seats = { reviews: countSchema, reviews_required: countSchema }

export const openReviewsReply = z.array(
  having({ ...request, ...seats, job_id: idSchema, criteria: z.array(criterionSchema) }),
)

export const requestsReply = having({
  reviewer: z.string().nullable().describe('Whom the caller grades as. Null where there is no sign-in.'),
  items: z.array(
    having({
      ...request,
      verifier: verifierDefinitionSchema,
      awaited: z.boolean(),
      reviews: z.array(reviewSchema).describe("While more are awaited, only the caller's own."),
    }),
  ),
})

export const submittedReply = having({
  ...seats,
  review_id: idSchema,
  verifier_name: z.string(),
  reviewer: z.string(),
  trial: having({ ...result, job_id: idSchema }),
})
